#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// Puts the proved trials, best first, into the diagnosis: their words, which of them tie, and a probe for the ties.
void addExplanations(Diagnosis& diagnosis, const std::vector<Trial>& proved, const Trial& intended,
                     std::string_view fixFor);

/// A sentence for each mistake.
std::string summaryOf(const Program& program);

} // namespace ffti::causes
