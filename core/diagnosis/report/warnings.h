#pragma once

#include "core/analysis/norms.h"
#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

std::optional<Warning> hermitianWarning(const Evidence& evidence);

/// For a result that agrees by its norm: a few bins may still stand far out from the other errors.
std::optional<Warning> outlierWarning(const ErrorNorms& norms, const Array& expected, const Transform& transform);
/// The same for a result that agrees in a short float format.
std::optional<Warning> outlierWarning(const Trial& intended);
/// For two whole results that agree, but not in one quiet row of their batch.
std::optional<Warning> quietRowWarning(const Array& observed, const Array& expected, const Transform& transform);

/// For a fixed-point result that is as good as its format allows, and too coarse to be called an agreement.
std::optional<Warning> faintSignalWarning(const Trial& intended);

/// Numbers at the ends of the range make the intended result itself meaningless, so that no mistake can be proved.
std::optional<Warning> rangeWarning(const Trial& intended, const Evidence& evidence);

/// What of the trial's buffer wasn't there to compare, if anything.
std::optional<Warning> partialWarning(const Trial& trial);

/// What weakens a verdict that rests on this trial: few digits, few values, a part missing, or values left over.
void addEvidenceWarnings(std::vector<Warning>& warnings, const Trial& trial);

} // namespace ffti::causes
