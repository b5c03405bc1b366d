#pragma once

#include "core/diagnosis/fit/trial.h"

// What more than one test of a proof asks about a chain.
namespace ffti::causes {

Links structuralLinks(const Program& program);
Index namedPartsOf(const Program& program);
/// Fitted numbers that shape the predicted values. One that locates wrong values has no say in the others.
Index shapingNumbersOf(const Program& program);
/// Such a chain hardly changes the prediction, only the tolerance. Its cause has a test of its own.
bool onlyRoundsResult(const Program& program);

/// Observed numbers that the chain neither predicts nor names.
Index dismissedBy(const Trial& trial);
/// The observed values overflow the chain's buffer, or don't fill it although they fill the intended one.
bool bufferMisfits(const Trial& trial);
/// How closely a value was seen to match.
double windowOf(const Residual& value, const Trial& trial);

} // namespace ffti::causes
