#pragma once

#include "core/diagnosis/fit/trial.h"

// How much of a program's result was there to compare.
namespace ffti::causes {

/// Every value of the program's buffer was observed, if perhaps only its real part.
bool isWhole(const Trial& trial);

/// Only real parts were observed, and the imaginary parts aren't all empty.
bool lacksImaginaryParts(const Trial& trial);

/// The observed array has the intended result's shape, or is a flat list, or is either of those as pairs of reals.
bool hasIntendedShape(const Trial& trial);

/// How many of the buffer's cells the trial compared.
Index comparedCells(const Trial& trial);

} // namespace ffti::causes
