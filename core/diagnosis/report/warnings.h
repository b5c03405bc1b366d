#pragma once

#include "core/analysis/norms.h"
#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

std::optional<Warning> hermitianWarning(const Evidence& evidence);

// For a result that agrees by its norm: a few bins may still stand far out from the other errors.
std::optional<Warning> outlierWarning(const ErrorNorms& norms, const Array& expected, const Transform& transform);
std::optional<Warning> outlierWarning(const Trial& trial);

/// What weakens a verdict that rests on this trial: few digits, few values, or values left over.
void addEvidenceWarnings(std::vector<Warning>& warnings, const Trial& trial);

/// How many of the result's cells the trial compared.
Index comparedCells(const Trial& trial);

} // namespace ffti::causes
