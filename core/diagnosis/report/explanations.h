#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// The trial's chain in words, with no fix. `differing` is highlighted unless a link points at cells of its own.
Explanation describedChain(const Trial& trial, const Trial& intended, const Highlight& differing);

/// Puts the proved trials, best first, into the diagnosis: their words and fixes, and a probe if several tie.
void addExplanations(Diagnosis& diagnosis, const std::vector<Trial>& proved, const Trial& intended,
                     const Highlight& differing, const Evidence& evidence);

} // namespace ffti::causes
