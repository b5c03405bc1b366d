#pragma once

#include "core/array/transform.h"

namespace ffti {

/// An FFTW plan in float, double or long double, bound to its buffers. It is unscaled.
/// If they are one buffer, a real transform must halve the last axis, and its real rows are padded.
template <typename Real>
class FftwPlan {
public:
    FftwPlan(const Transform& transform, Real* input, Real* output);
    FftwPlan(const FftwPlan&) = delete;
    FftwPlan& operator=(const FftwPlan&) = delete;
    ~FftwPlan();

    void execute() const;

private:
    void* plan_;
};

/// "3.3.10"
std::string fftwVersion();

/// An upper estimate of what FFTW allocates for itself. It aborts if that fails, so it must be checked first.
double fftwWorkspaceBytes(const Transform& transform, std::size_t bytesPerReal);

} // namespace ffti
