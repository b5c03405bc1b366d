#pragma once

#include "core/diagnosis/fit/trial.h"

// The second test of a proof: could the match be luck?
namespace ffti::causes {

/// `intended` is the trial without mistakes. `chainsTried` counts those that are no longer and no rarer.
bool couldBeLuck(const Trial& trial, const Trial& intended, double chainsTried);
/// How unlikely a match must be to stand out of so many tries, in bits.
double bitsSearched(const Program& program, double chainsTried);

/// A mistake in small values leaves only a faint error beside a large one, and few values that stand clear of the
/// tolerance. This is how unlikely rounding is to follow the changes of one listed mistake so closely, in bits, or 0.
double bitsOfFaintMatch(const Trial& trial, const Trial& intended);

} // namespace ffti::causes
