// SPDX-License-Identifier: MIT
#include "plan_cache.h"

#include <algorithm>

namespace ffti::worker {
namespace {

cufftType typeOf(const Job& job) {
    if (job.operation == Operation::RealToComplex)
        return job.doublePrecision ? CUFFT_D2Z : CUFFT_R2C;
    if (job.operation == Operation::ComplexToReal)
        return job.doublePrecision ? CUFFT_Z2D : CUFFT_C2R;
    return job.doublePrecision ? CUFFT_Z2Z : CUFFT_C2C;
}

/// An address on the GPU, as whichever pointer a cuFFT function takes.
struct DevicePointer {
    CUdeviceptr address;

    template <typename T>
    operator T*() const {
        return reinterpret_cast<T*>(address);
    }
};

cufftResult run(cufftHandle plan, const Job& job, DevicePointer input, DevicePointer output) {
    const int direction = job.operation == Operation::Inverse ? CUFFT_INVERSE : CUFFT_FORWARD;
    switch (typeOf(job)) {
    case CUFFT_R2C:
        return cufft().cufftExecR2C(plan, input, output);
    case CUFFT_D2Z:
        return cufft().cufftExecD2Z(plan, input, output);
    case CUFFT_C2R:
        return cufft().cufftExecC2R(plan, input, output);
    case CUFFT_Z2D:
        return cufft().cufftExecZ2D(plan, input, output);
    case CUFFT_C2C:
        return cufft().cufftExecC2C(plan, input, output, direction);
    default:
        return cufft().cufftExecZ2Z(plan, input, output, direction);
    }
}

} // namespace

Plan::Plan() {
    check(cufft().cufftCreate(&handle_), "planning");
}

// Delegating lets the destructor release the handle if planning throws.
Plan::Plan(const Job& job) : Plan() {
    job_ = job;
    auto lengths = job.lengths;
    check(cufft().cufftSetAutoAllocation(handle_, 0), "planning");
    check(cufft().cufftMakePlanMany64(handle_, job.rank, lengths.data(), nullptr, 1, 0, nullptr, 1, 0, typeOf(job),
                                      job.batch, &workBytes_),
          "planning");
}

Plan::~Plan() {
    cufft().cufftDestroy(handle_);
}

void Plan::execute(CUdeviceptr input, CUdeviceptr output, CUdeviceptr work) const {
    if (workBytes_ > 0)
        check(cufft().cufftSetWorkArea(handle_, DevicePointer{work}), "the transform");
    check(run(handle_, job_, {input}, {output}), "the transform");
}

const Plan& PlanCache::planFor(const Job& job) {
    if (const auto found = std::ranges::find(latestFirst_, job, &Plan::job); found != latestFirst_.end()) {
        latestFirst_.splice(latestFirst_.begin(), latestFirst_, found);
        return *found;
    }
    if (latestFirst_.size() == capacity)
        latestFirst_.pop_back();
    return latestFirst_.emplace_front(job);
}

void PlanCache::keepLatestOnly() {
    while (latestFirst_.size() > 1)
        latestFirst_.pop_back();
}

} // namespace ffti::worker
