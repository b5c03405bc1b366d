#pragma once

#include "core/diagnosis/stages/staged_fft.h"

// Finds a faulty stage with no list of faults. The right stages are run forwards from the input and backwards from the
// result. If one stage alone is faulty, the two runs hold its true inputs and outputs.
namespace ffti::stages {

/// The twiddles that one stage must have used.
struct MeasuredStage {
    /// Into StagedFft::stages.
    std::size_t stage = 0;
    /// The right ones, where the values are too small to tell or the difference is within the noise.
    Line twiddles;
};

/// The stages whose butterflies add and subtract rightly, and which other twiddles would make give the result.
/// `right` has no fault, and `noise` is the RMS error of a value of the result.
std::vector<MeasuredStage> measureTwiddles(const StagedFft& right, const Line& input, const Line& result, double noise);

} // namespace ffti::stages
