#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace ffti {

/// Reads and writes files off the GUI thread, one job after another. Destroying it waits for the jobs, so that a save
/// completes, but nothing hears of them any more.
class Background : public QObject {
public:
    using Finish = std::function<void()>;

    Background();
    ~Background() override;

    /// What `work` returns is then called on the GUI thread, or `fail` is, with the message of what it threw.
    void run(std::function<Finish()> work, std::function<void(const QString&)> fail);
    bool busy() const { return pending_ > 0; }

private:
    QThreadPool pool_;
    int pending_ = 0;
};

} // namespace ffti
