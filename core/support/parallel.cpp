#include "core/support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace ffti {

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
    std::atomic<std::ptrdiff_t> next = 0;
    std::mutex failureLock;
    std::exception_ptr failure;
    const auto work = [&] {
        try {
            for (auto begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain))
                body(begin, std::min(begin + grain, count));
        } catch (...) {
            next = count;
            const std::scoped_lock lock(failureLock);
            if (!failure)
                failure = std::current_exception();
        }
    };
    {
        const auto pieces = (count + grain - 1) / grain;
        std::vector<std::jthread> helpers;
        for (std::ptrdiff_t i = 1; i < std::min<std::ptrdiff_t>(threadCount(), pieces); ++i)
            helpers.emplace_back(work);
        work();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace ffti
