#pragma once

#include "core/diagnosis/measure/contrast.h"

namespace ffti::causes {

/// What can be said of the difference without any catalogue of mistakes, the most telling first.
/// Looking at the implied input costs a transform.
std::vector<Observation> observationsOf(const Trial& intended, const Contrast& result, bool ofImpliedInput);

/// How an error that is as small as rounding compares with FFTW's.
Observation roundingObservation(double error, const Transform& transform);

} // namespace ffti::causes
