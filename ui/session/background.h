#pragma once

#include "core/support/job_queue.h"

#include <QObject>
#include <QThreadPool>

namespace ffti {

/// The one way to work off the GUI thread. A job takes what it needs by value, and returns a function that finishes it
/// on the GUI thread, where it meets the session as that is by then.
///
/// Destroying it waits for the running jobs, and nothing more is heard of them. Declare it after all that they use.
class Background : public QObject {
    Q_OBJECT

public:
    enum class Policy {
        /// Every job runs, one after another, even during destruction, so that a save completes.
        InOrder,
        /// A new job stops the earlier ones, and their results are dropped.
        NewestOnly,
        /// A new job replaces one that waits. The running one is still heard, or a drag would show nothing.
        NewestNext,
    };

    using Finish = std::function<void()>;
    using Fail = std::function<void(const QString& problem)>;

    /// What a running job knows of itself.
    struct Job {
        std::stop_token stop;
        /// Runs a function on the GUI thread ahead of the finish, unless the job has been dropped by then.
        std::function<void(Finish)> post;
    };
    using Work = std::function<Finish(const Job&)>;

    /// With more threads, the newest job needn't wait for one that can't be interrupted.
    explicit Background(Policy policy, QObject* parent = nullptr, int threads = 1);
    ~Background() override;

    /// If `work` throws, `fail` gets the message on the GUI thread.
    void run(Work work, Fail fail);
    /// Stops and drops the jobs, except those that run in order.
    void cancel();
    /// Whether the last job is yet to finish.
    bool isBusy() const { return finished_ != started_; }

private:
    void post(quint64 job, Finish function);

    Policy policy_;
    quint64 started_ = 0;
    quint64 finished_ = 0;
    /// Jobs up to this one are never heard of again.
    quint64 dropped_ = 0;
    /// Each job holds a copy until it has run or been dropped.
    std::shared_ptr<int> token_ = std::make_shared<int>();
    QThreadPool inOrder_;
    JobQueue newest_;
};

} // namespace ffti
