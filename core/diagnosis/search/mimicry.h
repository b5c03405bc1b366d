#pragma once

#include "core/diagnosis/fit/trial.h"

// The third test of a proof: on this signal, could the chain mimic another mistake?
namespace ffti::causes {

/// About how many numbers it takes to state the trusted side, up to as many as policy.h tells apart: 1 for a ramp, a
/// box or a tone.
Index independentNumbers(const Trial& intended);

/// `numbers` is what independentNumbers gives.
bool couldMimic(const Trial& trial, Index numbers);

} // namespace ffti::causes
