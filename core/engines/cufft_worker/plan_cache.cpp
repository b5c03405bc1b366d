// SPDX-License-Identifier: MIT
#include "plan_cache.h"

#include <algorithm>
#include <bit>

namespace ffti::worker {
namespace {

FftType typeOf(const Job& job) {
    if (job.operation == Operation::RealToComplex)
        return job.doublePrecision ? FftType::D2Z : FftType::R2C;
    if (job.operation == Operation::ComplexToReal)
        return job.doublePrecision ? FftType::Z2D : FftType::C2R;
    return job.doublePrecision ? FftType::Z2Z : FftType::C2C;
}

/// cuFFT takes as a pointer what the driver gives as a number.
void* pointerTo(DeviceAddress address) {
    return std::bit_cast<void*>(address);
}

FftResult run(const Cufft& cufft, FftHandle plan, const Job& job, void* input, void* output) {
    const auto direction = job.operation == Operation::Inverse ? FftDirection::Inverse : FftDirection::Forward;
    switch (typeOf(job)) {
    case FftType::R2C:
        return cufft.cufftExecR2C(plan, input, output);
    case FftType::D2Z:
        return cufft.cufftExecD2Z(plan, input, output);
    case FftType::C2R:
        return cufft.cufftExecC2R(plan, input, output);
    case FftType::Z2D:
        return cufft.cufftExecZ2D(plan, input, output);
    case FftType::C2C:
        return cufft.cufftExecC2C(plan, input, output, direction);
    default:
        return cufft.cufftExecZ2Z(plan, input, output, direction);
    }
}

} // namespace

Plan::Plan(const Cufft& cufft) : cufft_(cufft) {
    check(cufft_.cufftCreate(&handle_), "planning");
}

// Delegating lets the destructor release the handle if planning throws.
Plan::Plan(const Cufft& cufft, const Job& job) : Plan(cufft) {
    job_ = job;
    auto lengths = job.lengths;
    check(cufft_.cufftSetAutoAllocation(handle_, 0), "planning");
    check(cufft_.cufftMakePlanMany64(handle_, job.rank, lengths.data(), nullptr, 1, 0, nullptr, 1, 0, typeOf(job),
                                     job.batch, &workBytes_),
          "planning");
}

Plan::~Plan() {
    cufft_.cufftDestroy(handle_);
}

void Plan::execute(DeviceAddress input, DeviceAddress output, DeviceAddress work) const {
    if (workBytes_ > 0)
        check(cufft_.cufftSetWorkArea(handle_, pointerTo(work)), "the transform");
    check(run(cufft_, handle_, job_, pointerTo(input), pointerTo(output)), "the transform");
}

const Plan& PlanCache::planFor(const Job& job) {
    if (const auto found = std::ranges::find(latestFirst_, job, &Plan::job); found != latestFirst_.end()) {
        latestFirst_.splice(latestFirst_.begin(), latestFirst_, found);
        return *found;
    }
    if (latestFirst_.size() == capacity)
        latestFirst_.pop_back();
    return latestFirst_.emplace_front(cufft_, job);
}

void PlanCache::keepLatestOnly() {
    while (latestFirst_.size() > 1)
        latestFirst_.pop_back();
}

} // namespace ffti::worker
