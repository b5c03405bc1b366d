#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// What the RMS of a plan's result is multiplied by on the way back to its input.
double backwardGain(const Transform& plan);

/// The factor between most of a trial's implied input and its real one: exactly 1 if it is as good as that, and NaN
/// if no value tells. Only cells that `counts` accepts are looked at. The trial has an implied input.
double impliedScale(const Trial& trial, const std::function<bool(Index cell)>& counts = {});

/// How much rounding and printed digits may move a part of the implied input, after dividing it by `scale`.
double impliedNoise(const Trial& trial, double scale);

} // namespace ffti::causes
