#include "core/support/job_queue.h"

#include <utility>

namespace ffti {

JobQueue::~JobQueue() {
    cancel();
    {
        const std::scoped_lock lock(lock_);
        closing_ = true;
    }
    wake_.notify_all();
}

void JobQueue::submit(Job job) {
    cancel();
    const std::scoped_lock lock(lock_);
    waiting_ = std::move(job);
    if (idleThreads_ == 0 && std::ssize(threads_) < threadLimit_)
        threads_.emplace_back([this] { work(); });
    wake_.notify_one();
}

void JobQueue::cancel() {
    std::unique_lock lock(lock_);
    const Job dropped = std::exchange(waiting_, nullptr);
    std::stop_source stale = std::exchange(newest_, std::stop_source());
    lock.unlock();
    stale.request_stop();
}

void JobQueue::work() {
    std::unique_lock lock(lock_);
    for (;;) {
        ++idleThreads_;
        wake_.wait(lock, [this] { return closing_ || waiting_; });
        --idleThreads_;
        if (closing_)
            return;
        Job job = std::exchange(waiting_, nullptr);
        const std::stop_token stop = newest_.get_token();
        lock.unlock();
        job(stop);
        job = nullptr;
        lock.lock();
    }
}

} // namespace ffti
