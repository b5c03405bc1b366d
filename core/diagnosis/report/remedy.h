#pragma once

#include "core/diagnosis/fit/trial.h"
#include "core/libraries/fix.h"

namespace ffti::causes {

/// What each link of the trial's chain says of itself, in the chain's order.
std::vector<Wording> wordingsOf(const Program& program);

/// One remedy for the whole chain.
Remedy remedyOf(const Trial& trial, const std::vector<Wording>& wordings);

} // namespace ffti::causes
