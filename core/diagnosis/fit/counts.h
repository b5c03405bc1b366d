#pragma once

#include "core/diagnosis/fit/trial.h"

// Results of integer arithmetic. A count is the step from one of their numbers to the next.
namespace ffti::causes {

/// What a count is worth, if the observed values are whole numbers, or Q15 or Q31 fractions.
std::optional<double> countOf(const ObservedResult& observed);

/// "1.3 counts in RMS, a signal-to-noise ratio of 52 dB", for a relative L2 error.
std::string countsPhrase(double counts, double error);

} // namespace ffti::causes
