#include "core/support/parallel.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace ffti {
namespace {

/// One call of parallelFor.
class Loop {
public:
    Loop(std::ptrdiff_t count, std::ptrdiff_t grain, const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& body)
        : count_(count), grain_(grain), body_(body) {}

    /// Returns when no piece is left to start.
    void work() noexcept {
        try {
            for (auto begin = next_.fetch_add(grain_); begin < count_; begin = next_.fetch_add(grain_))
                body_(begin, std::min(begin + grain_, count_));
        } catch (...) {
            next_ = count_;
            if (!failed_.exchange(true))
                failure_ = std::current_exception();
        }
    }

    bool hasPiecesLeft() const { return next_ < count_; }

    void rethrowFailure() const {
        if (failure_)
            std::rethrow_exception(failure_);
    }

    /// The pool's threads that are inside work(). The pool's lock guards it.
    int assistants = 0;

private:
    std::ptrdiff_t count_;
    std::ptrdiff_t grain_;
    const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& body_;
    std::atomic<std::ptrdiff_t> next_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;
};

/// Threads that stay, since starting them takes longer than a pass over a few million values.
/// A caller works on its own loop, so loops may nest or run side by side without waiting for a free thread.
class ThreadPool {
public:
    ThreadPool() {
        try {
            for (int i = 1; i < threadCount(); ++i)
                std::thread([this] { assist(); }).detach();
        } catch (const std::system_error&) {
            // Under a tight ulimit, fewer threads do the work.
        }
    }

    void run(Loop& loop) {
        // A forked child has the pool's locks, in whatever state, and none of its threads.
        if (getpid() != owner_)
            return loop.work();
        std::unique_lock lock(lock_);
        open_.push_back(&loop);
        lock.unlock();
        wakeTwo();
        loop.work();
        lock.lock();
        std::erase(open_, &loop);
        assistantLeft_.wait(lock, [&] { return loop.assistants == 0; });
    }

private:
    /// Each thread that finds work wakes two more, so nobody pays for waking them all.
    void wakeTwo() {
        opened_.notify_one();
        opened_.notify_one();
    }

    [[noreturn]] void assist() {
        std::unique_lock lock(lock_);
        for (;;) {
            const auto found = std::ranges::find_if(open_, &Loop::hasPiecesLeft);
            if (found == open_.end()) {
                opened_.wait(lock);
                continue;
            }
            Loop& loop = **found;
            ++loop.assistants;
            lock.unlock();
            wakeTwo();
            loop.work();
            lock.lock();
            if (--loop.assistants == 0)
                assistantLeft_.notify_all();
        }
    }

    pid_t owner_ = getpid();
    std::mutex lock_;
    std::condition_variable opened_;
    std::condition_variable assistantLeft_;
    std::vector<Loop*> open_;
};

} // namespace

int threadCount() {
    static const int count = [] {
        cpu_set_t allowed;
        return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    }();
    return count;
}

void parallelFor(std::ptrdiff_t count, std::ptrdiff_t grain,
                 const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& body) {
    grain = std::max<std::ptrdiff_t>(grain, 1);
    Loop loop(count, grain, body);
    if (count <= grain) {
        loop.work();
    } else {
        // Never destroyed: an abandoned job may still be using it while the program exits.
        static auto* const pool = new ThreadPool;
        pool->run(loop);
    }
    loop.rethrowFailure();
}

} // namespace ffti
