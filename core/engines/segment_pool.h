#pragma once

#include "core/engines/owned_file.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace ffti {

/// Memory to share with the worker. It has no name, so it goes with the last process that holds it.
class Segment {
public:
    /// Throws an Error, which names `what`, if the memory isn't there.
    Segment(std::uint64_t id, std::size_t bytes, std::string_view what);
    Segment(const Segment&) = delete;
    Segment& operator=(const Segment&) = delete;
    ~Segment();

    std::uint64_t id() const { return id_; }
    int file() const { return file_.get(); }
    std::byte* data() const { return data_; }
    std::size_t size() const { return size_; }

private:
    friend class SegmentPool;

    std::uint64_t id_;
    std::size_t size_;
    OwnedFile file_;
    std::byte* data_ = nullptr;
    std::atomic<bool> leased_ = false;
};

/// Pinning memory costs many times more than a transform, so segments are reused, and results stay in theirs.
/// One thread at a time uses the pool. Leases may end on any thread, and may outlive it.
class SegmentPool {
public:
    static constexpr std::size_t maxSegments = 6;
    /// One transform that needs more than this still gets its segment, until the next transform.
    static constexpr std::size_t maxBytes = std::size_t{2} << 30;

    /// A segment of at least that size that no result holds. Others may be dropped to make room for it.
    std::shared_ptr<Segment> acquire(std::size_t bytes, std::string_view what);

    /// The segment's first bytes, for a result to keep. They stay in the segment while the pool can spare it,
    /// and are copied out otherwise.
    std::shared_ptr<std::byte> keep(const std::shared_ptr<Segment>& segment, std::size_t bytes, std::string_view what);

    bool holds(std::uint64_t id) const;
    /// Drops every segment that no result holds.
    void dropIdle();

private:
    /// Least recently used first.
    std::vector<std::shared_ptr<Segment>> segments_;
    std::uint64_t lastId_ = 0;
};

} // namespace ffti
