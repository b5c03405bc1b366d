#include "core/engines/routine_host/guarded_buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace ffti {
namespace {

/// Enough to say which elements a usual overrun reached, and little enough to check after every call.
constexpr std::size_t guardBytes = 4096;
constexpr std::size_t leastFenceBytes = 16 << 20;

std::size_t wholePages(std::size_t bytes) {
    const auto page = static_cast<std::size_t>(getpagesize());
    return (bytes + page - 1) / page * page;
}

} // namespace

GuardedBuffer::GuardedBuffer(std::size_t size) : size_(size) {
    const std::size_t inner = wholePages(size + 2 * guardBytes);
    const std::size_t fence = std::max(4 * inner, leastFenceBytes);
    void* memory = mmap(nullptr, inner + 2 * fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        throw std::bad_alloc();
    mapping_ = {static_cast<char*>(memory), inner + 2 * fence};
    accessible_ = mapping_.subspan(fence, inner);
    if (mprotect(accessible_.data(), inner, PROT_READ | PROT_WRITE) != 0) {
        munmap(mapping_.data(), mapping_.size());
        throw std::bad_alloc();
    }
    start_ = accessible_.data() + guardBytes;
}

GuardedBuffer::~GuardedBuffer() {
    munmap(mapping_.data(), mapping_.size());
}

void GuardedBuffer::fillGuards(char pattern) {
    pattern_ = pattern;
    std::fill(accessible_.data(), start_, pattern);
    std::fill(start_ + size_, accessible_.data() + accessible_.size(), pattern);
}

std::optional<std::pair<std::ptrdiff_t, std::ptrdiff_t>> GuardedBuffer::touchedGuards() const {
    const auto isTouched = [this](char byte) { return byte != pattern_; };
    const std::span<char> after(start_ + size_, accessible_.data() + accessible_.size());
    for (const std::span<char> guard : {after, accessible_.first(guardBytes)}) {
        const auto first = std::ranges::find_if(guard, isTouched);
        if (first != guard.end())
            return std::pair(&*first - start_, &*std::find_if(guard.rbegin(), guard.rend(), isTouched) - start_);
    }
    return std::nullopt;
}

std::optional<std::ptrdiff_t> GuardedBuffer::offsetOfFault(const void* address) const {
    const auto offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(mapping_.data());
    if (offset >= mapping_.size())
        return std::nullopt;
    return static_cast<std::ptrdiff_t>(offset) - (start_ - mapping_.data());
}

} // namespace ffti
