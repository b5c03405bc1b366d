// SPDX-License-Identifier: MIT
#include "gpu.h"

#include <algorithm>
#include <chrono>

namespace ffti::worker {

bool DeviceBuffer::suits(std::size_t bytes) const {
    constexpr std::size_t negligible = 16 << 20;
    return bytes <= capacity_ && capacity_ <= std::max(4 * bytes, negligible);
}

void DeviceBuffer::allocate(std::size_t bytes) {
    release();
    if (bytes > 0)
        check(driver().cuMemAlloc(&address_, bytes), "allocating GPU memory");
    capacity_ = bytes;
}

void DeviceBuffer::release() {
    if (capacity_ > 0)
        driver().cuMemFree(address_);
    capacity_ = 0;
}

// Where the system won't pin that much, copies still work, only more slowly.
PinnedSegment::PinnedSegment(std::shared_ptr<std::byte> memory, std::size_t bytes)
    : memory_(std::move(memory)), bytes_(bytes),
      pinned_(driver().cuMemHostRegister(memory_.get(), bytes, 0) == DriverResult::Success) {}

PinnedSegment::~PinnedSegment() {
    // Uploads of an abandoned job may still be reading it.
    driver().cuStreamSynchronize(nullptr);
    if (pinned_)
        driver().cuMemHostUnregister(memory_.get());
}

std::byte* PinnedSegment::at(std::size_t offset, std::size_t bytes) const {
    if (offset > bytes_ || bytes > bytes_ - offset)
        throw Fault("a copy reaches past the end of its segment");
    return memory_.get() + offset;
}

Gpu::Event Gpu::makeEvent() {
    void* event = nullptr;
    check(driver().cuEventCreate(&event, 0), "opening the GPU");
    return {event, driver().cuEventDestroy};
}

void Gpu::requireMemory(std::size_t bytes) {
    const auto available = [this] {
        std::size_t free = 0;
        std::size_t total = 0;
        check(driver().cuMemGetInfo(&free, &total), "asking for the GPU's memory");
        return free + input_.capacity() + output_.capacity() + work_.capacity();
    };
    if (bytes <= available())
        return;
    plans_.keepLatestOnly();
    if (const std::size_t left = available(); bytes > left)
        throw OutOfMemory(bytes, left);
}

double Gpu::plan(const Job& job) {
    current_ = nullptr;
    const std::size_t inputBytes = job.inputBytes();
    const std::size_t outputBytes = job.inPlace ? 0 : job.outputBytes();
    const bool buffersSuit = input_.suits(inputBytes) && output_.suits(outputBytes);
    // Once before planning, which allocates too, and again when the work area's size is known.
    if (!buffersSuit)
        requireMemory(inputBytes + outputBytes);
    const auto start = std::chrono::steady_clock::now();
    const Plan& plan = plans_.planFor(job);
    const std::chrono::duration<double> planning = std::chrono::steady_clock::now() - start;
    if (!buffersSuit || !work_.suits(plan.workBytes())) {
        requireMemory(inputBytes + outputBytes + plan.workBytes());
        for (DeviceBuffer* buffer : {&input_, &output_, &work_})
            buffer->release();
        input_.allocate(inputBytes);
        output_.allocate(outputBytes);
        work_.allocate(plan.workBytes());
    }
    current_ = &plan;
    return planning.count();
}

const Plan& Gpu::currentPlan() const {
    if (current_ == nullptr)
        throw Fault("no transform has been planned");
    return *current_;
}

void Gpu::attach(std::uint64_t segment, const std::shared_ptr<std::byte>& memory, std::size_t bytes) {
    if (!memory)
        throw Refusal("the worker is out of address space for the array");
    segments_.try_emplace(segment, memory, bytes);
}

void Gpu::detach(std::uint64_t segment) {
    segments_.erase(segment);
}

void Gpu::upload(std::uint64_t segment, std::size_t offset, std::size_t bytes) {
    const std::byte* source = segments_.at(segment).at(offset, bytes);
    if (offset + bytes > currentPlan().job().inputBytes())
        throw Fault("an upload reaches past the end of the input");
    check(driver().cuMemcpyHtoDAsync(input_.address() + offset, source, bytes, nullptr), "copying to the GPU");
}

double Gpu::execute(std::uint64_t segment) {
    const Plan& plan = currentPlan();
    const std::size_t bytes = plan.job().outputBytes();
    const DeviceAddress output = plan.job().inPlace ? input_.address() : output_.address();
    check(driver().cuEventRecord(started_.get(), nullptr), "the transform");
    plan.execute(input_.address(), output, work_.address());
    check(driver().cuEventRecord(finished_.get(), nullptr), "the transform");
    check(driver().cuMemcpyDtoHAsync(segments_.at(segment).at(0, bytes), output, bytes, nullptr),
          "copying from the GPU");
    check(driver().cuStreamSynchronize(nullptr), "the transform");
    float milliseconds = 0;
    check(driver().cuEventElapsedTime(&milliseconds, started_.get(), finished_.get()), "timing the transform");
    return milliseconds / 1e3;
}

} // namespace ffti::worker
