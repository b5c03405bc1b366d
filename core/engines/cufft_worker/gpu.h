// SPDX-License-Identifier: MIT
#pragma once

#include "plan_cache.h"

#include <map>
#include <memory>

namespace ffti::worker {

struct OutOfMemory : std::exception {
    OutOfMemory(std::size_t neededBytes, std::size_t availableBytes) : needed(neededBytes), available(availableBytes) {}

    std::size_t needed;
    std::size_t available;
};

/// GPU memory that is kept from one job to the next.
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;
    ~DeviceBuffer() { release(); }

    DeviceAddress address() const { return address_; }
    std::size_t capacity() const { return capacity_; }
    /// Large enough, and not so large as to keep memory from other programs.
    bool suits(std::size_t bytes) const;
    void allocate(std::size_t bytes);
    void release();

private:
    DeviceAddress address_ = 0;
    std::size_t capacity_ = 0;
};

/// Shared memory, pinned so that the GPU copies it at full speed.
class PinnedSegment {
public:
    PinnedSegment(std::shared_ptr<std::byte> memory, std::size_t bytes);
    PinnedSegment(const PinnedSegment&) = delete;
    PinnedSegment& operator=(const PinnedSegment&) = delete;
    ~PinnedSegment();

    /// Throws unless that many bytes lie at the offset.
    std::byte* at(std::size_t offset, std::size_t bytes) const;

private:
    std::shared_ptr<std::byte> memory_;
    std::size_t bytes_;
    bool pinned_;
};

/// Carries out the commands of protocol.h. The card must have been opened.
class Gpu {
public:
    explicit Gpu(const Cufft& cufft) : plans_(cufft) {}

    /// Gives the seconds that planning took. Throws OutOfMemory before allocating what won't fit.
    double plan(const Job& job);
    void attach(std::uint64_t segment, const std::shared_ptr<std::byte>& memory, std::size_t bytes);
    void detach(std::uint64_t segment);
    void upload(std::uint64_t segment, std::size_t offset, std::size_t bytes);
    /// Gives the seconds that the transform alone took.
    double execute(std::uint64_t segment);

private:
    using Event = std::unique_ptr<void, decltype(Driver::cuEventDestroy)>;
    static Event makeEvent();

    void requireMemory(std::size_t bytes);
    const Plan& currentPlan() const;

    PlanCache plans_;
    const Plan* current_ = nullptr;
    DeviceBuffer input_;
    DeviceBuffer output_;
    DeviceBuffer work_;
    std::map<std::uint64_t, PinnedSegment> segments_;
    Event started_ = makeEvent();
    Event finished_ = makeEvent();
};

} // namespace ffti::worker
