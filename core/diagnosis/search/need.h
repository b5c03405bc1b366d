#pragma once

#include "core/diagnosis/fit/trial.h"

// The first test of a proof: is the chain needed, and does it account for the result?
namespace ffti::causes {

/// `intended` is the trial without mistakes.
bool isNeeded(const Trial& trial, const Trial& intended);
/// One part of that: it fits clearly better than no mistake does.
bool lowersError(const Trial& trial, const Trial& intended);

} // namespace ffti::causes
