#pragma once

#include "core/verify/verification.h"

namespace ffti {

/// "right", "wrong values", "crash"
std::string titleOf(Symptom symptom);

/// "C2C, single precision": the transform without its size.
std::string patternOf(const Verification& verification);
/// Where it fails, and where the cause was named. Empty for a right routine.
std::string extentOf(const Verification& verification);
/// One line.
std::string describe(const SizeFinding& size);

/// The verdict with its proof and fix, and what the routine printed.
std::string verdictText(const Verification& verification);
/// A table of the sizes, and then the verdict.
std::string verificationText(const Verification& verification);
/// A header, then a row for each size.
std::string verificationCsv(const Verification& verification);

} // namespace ffti
