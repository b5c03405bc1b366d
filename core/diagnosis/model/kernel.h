#pragma once

#include "core/diagnosis/model/indexer.h"
#include "core/diagnosis/stages/staged_fft.h"

namespace ffti::causes {

/// What a program does to each line along some axes, in place of the right DFT.
struct Kernel {
    AxisSet axes = 0;
    std::function<stages::LineTransform(Index length, int sign)> transformOf;
    /// If it is an FFT by stages: those stages, for the window to draw.
    std::function<stages::StagedFft(Index length, int sign)> stagesOf;
    std::optional<stages::Algorithm> algorithm;
};

inline int signOf(const Transform& plan) {
    return plan.isInverse() ? 1 : -1;
}

inline Direction directionOf(const Transform& plan) {
    return plan.isInverse() ? Direction::Inverse : Direction::Forward;
}

/// The plan's result with that kernel. A real transform is taken to be a complex one, with its half spectrum cut from
/// the result or mirrored into the input.
Parts runKernel(const Kernel& kernel, const Transform& plan, const View& input);

} // namespace ffti::causes
