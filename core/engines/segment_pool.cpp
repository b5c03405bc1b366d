#include "core/engines/segment_pool.h"

#include "core/support/error.h"
#include "core/support/memory.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace ffti {
namespace {

/// Sizes are rounded up to this, so that all small transforms share one segment.
constexpr std::size_t sizeStep = 2 << 20;
/// Below this, a copy is quicker than a message to the worker.
constexpr std::size_t smallestLeased = 256 << 10;

} // namespace

Segment::Segment(std::uint64_t id, std::size_t bytes, std::string_view what)
    : id_(id), size_(bytes), file_(memfd_create("fft-inspector", MFD_CLOEXEC)) {
    requireMemory(static_cast<double>(bytes), what);
    void* memory = MAP_FAILED;
    // Reserving the pages now gives an error here rather than SIGBUS later.
    if (file() >= 0 && TEMP_FAILURE_RETRY(fallocate(file(), 0, 0, static_cast<off_t>(bytes))) == 0)
        memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file(), 0);
    if (memory == MAP_FAILED)
        throw Error("{} needs {} of shared memory, which was refused: {}", what,
                    formatBytes(static_cast<double>(bytes)), std::strerror(errno));
    data_ = static_cast<std::byte*>(memory);
}

Segment::~Segment() {
    munmap(data_, size_);
}

std::shared_ptr<Segment> SegmentPool::acquire(std::size_t bytes, std::string_view what) {
    bytes = (bytes + sizeStep - 1) / sizeStep * sizeStep;
    const auto suitable = std::ranges::find_if(segments_, [bytes](const auto& segment) {
        return !segment->leased_ && bytes <= segment->size() && segment->size() <= 2 * bytes;
    });
    if (suitable != segments_.end()) {
        std::rotate(suitable, suitable + 1, segments_.end());
        return segments_.back();
    }
    std::size_t total = bytes;
    for (const auto& segment : segments_)
        total += segment->size();
    for (auto next = segments_.begin();
         next != segments_.end() && (segments_.size() >= maxSegments || total > maxBytes);) {
        if ((*next)->leased_) {
            ++next;
        } else {
            total -= (*next)->size();
            next = segments_.erase(next);
        }
    }
    return segments_.emplace_back(std::make_shared<Segment>(++lastId_, bytes, what));
}

std::shared_ptr<std::byte> SegmentPool::keep(const std::shared_ptr<Segment>& segment, std::size_t bytes,
                                             std::string_view what) {
    std::size_t leases = 1;
    std::size_t leasedBytes = segment->size();
    for (const auto& other : segments_) {
        if (other->leased_) {
            ++leases;
            leasedBytes += other->size();
        }
    }
    // One segment's place always stays open for the next transform.
    if (bytes >= smallestLeased && leases < maxSegments && leasedBytes <= maxBytes) {
        segment->leased_ = true;
        return {segment->data(), [held = segment](std::byte*) mutable {
                    held->leased_ = false;
                    held.reset();
                }};
    }
    auto copy = allocateBytes(bytes, what);
    parallelFor(static_cast<std::ptrdiff_t>(bytes), sizeStep, [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        std::copy(segment->data() + begin, segment->data() + end, copy.get() + begin);
    });
    return copy;
}

bool SegmentPool::holds(std::uint64_t id) const {
    return std::ranges::count(segments_, id, &Segment::id) > 0;
}

void SegmentPool::dropIdle() {
    std::erase_if(segments_, [](const auto& segment) { return !segment->leased_; });
}

} // namespace ffti
