// SPDX-License-Identifier: MIT
#pragma once

#include "nvidia.h"
#include "protocol.h"

#include <list>

namespace ffti::worker {

/// A cuFFT plan in the basic layout, as most programs make it. It owns no work area: all plans share one.
class Plan {
public:
    Plan(const Cufft& cufft, const Job& job);
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;
    ~Plan();

    const Job& job() const { return job_; }
    std::size_t workBytes() const { return workBytes_; }

    /// Queues the transform on the default stream.
    void execute(DeviceAddress input, DeviceAddress output, DeviceAddress work) const;

private:
    explicit Plan(const Cufft& cufft);

    const Cufft& cufft_;
    Job job_;
    FftHandle handle_ = 0;
    std::size_t workBytes_ = 0;
};

/// The plans used last. Making one can take half a second.
class PlanCache {
public:
    explicit PlanCache(const Cufft& cufft) : cufft_(cufft) {}

    /// Valid until the next call.
    const Plan& planFor(const Job& job);
    /// Frees the tables that all plans but the latest keep on the GPU.
    void keepLatestOnly();

private:
    static constexpr std::size_t capacity = 16;
    const Cufft& cufft_;
    std::list<Plan> latestFirst_;
};

} // namespace ffti::worker
