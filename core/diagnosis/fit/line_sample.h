#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// One line of a trial as a transform of its own, on which a kernel can be tried far more cheaply than on the array.
/// It lies at index 0 of the other transformed axes. That is their plain sum, which wrong twiddles leave alone.
struct LineSample {
    int axis = 0;
    int sign = -1;
    stages::Line input;
    /// Parts that weren't observed are NaN.
    stages::Line observed;
    /// The RMS error that rounding and printed digits leave in an observed value.
    double noise = 0;

    Index length() const { return std::ssize(observed); }
    bool isWhole() const;
    /// What is left of the observed parts once the best real multiple of the result is taken from them, relative to
    /// their norm. Unknown parts give 0.
    std::vector<double> residualOf(const stages::Line& result) const;
    /// The norm of that.
    double errorOf(const stages::Line& result) const;
};

using KernelFinder = std::function<Offers(const LineSample& line, AxisSet axes, const Trial& trial)>;
/// What `find` offers for a line along each transformed axis, with the kernel on all axes or on that one alone.
/// Nothing unless the trial is simple enough to have a kernel added.
Offers inferKernels(const Trial& trial, const KernelFinder& find);

/// Of offers whose effects have kernels, the few that reproduce the line, in the order given.
Offers reproducing(const LineSample& line, const Trial& trial, const Cause& cause, const Offers& candidates);

/// The same on the whole array, if it is small. That is for faults which spoil even a plain sum, and so any line.
Offers reproducingArray(const Trial& trial, const Cause& cause, const Offers& candidates);

/// The effect of running the kernel in place of the plan's transform. It allows for an algorithm's own rounding.
Effect effectOfKernel(Kernel kernel, const Transform& plan, double rounding);

} // namespace ffti::causes
