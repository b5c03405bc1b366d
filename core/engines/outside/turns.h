#pragma once

#include "core/support/error.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace ffti {

/// A mutex whose wait can be cancelled.
class Turns {
public:
    /// Throws Cancelled.
    std::unique_lock<Turns> take(const std::stop_token& stop) {
        std::unique_lock guard(lock_);
        if (!ended_.wait(guard, stop, [this] { return !taken_; }))
            throw Cancelled{};
        taken_ = true;
        return {*this, std::adopt_lock};
    }

    // As std::unique_lock calls them.
    bool try_lock() {
        const std::scoped_lock guard(lock_);
        return !std::exchange(taken_, true);
    }
    void unlock() {
        const std::scoped_lock guard(lock_);
        taken_ = false;
        ended_.notify_all();
    }

private:
    std::mutex lock_;
    std::condition_variable_any ended_;
    bool taken_ = false;
};

} // namespace ffti
