#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ffti {

/// Runs jobs in the background, where only the newest matters: it asks the running ones to stop, and replaces one
/// that is still waiting. With more than one thread, it doesn't wait for a job that can't be interrupted.
class JobQueue {
public:
    /// Must not throw.
    using Job = std::function<void(const std::stop_token&)>;

    explicit JobQueue(int threadLimit) : threadLimit_(threadLimit) {}
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Stops the jobs and waits for them.
    ~JobQueue();

    void submit(Job job);
    void cancel();

private:
    void work();

    const int threadLimit_;
    std::mutex lock_;
    std::condition_variable wake_;
    Job waiting_;
    std::stop_source newest_;
    int idleThreads_ = 0;
    bool closing_ = false;
    std::vector<std::jthread> threads_;
};

} // namespace ffti
