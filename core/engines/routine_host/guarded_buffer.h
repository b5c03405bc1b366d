#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace ffti {

/// A buffer between guard cells, which lie between pages that can't be touched. A small overrun changes the guards,
/// and a large one faults at an address that says whose it was.
class GuardedBuffer {
public:
    /// Throws std::bad_alloc.
    explicit GuardedBuffer(std::size_t size);
    GuardedBuffer(const GuardedBuffer&) = delete;
    GuardedBuffer& operator=(const GuardedBuffer&) = delete;
    ~GuardedBuffer();

    std::span<char> bytes() const { return {start_, size_}; }
    void fillGuards(char pattern);
    /// The first and the last guard byte that has changed, counted from the buffer's start.
    std::optional<std::pair<std::ptrdiff_t, std::ptrdiff_t>> touchedGuards() const;
    /// Counted from the buffer's start, if the address is in one of its fences. Safe in a signal handler.
    std::optional<std::ptrdiff_t> offsetOfFault(const void* address) const;

private:
    std::size_t size_;
    std::span<char> mapping_;
    std::span<char> accessible_;
    char* start_ = nullptr;
    char pattern_ = 0;
};

} // namespace ffti
