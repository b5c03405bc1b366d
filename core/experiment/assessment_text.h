#pragma once

#include "core/experiment/assessment.h"

namespace ffti {

/// "sign + scale"
std::string causesOf(const Explanation& explanation);

/// The whole assessment as plain text: verdict, explanations with proof and fix, what was ruled out, warnings.
std::string assessmentText(const Assessment& assessment);

/// What the user's code printed, under a heading. Empty if that is.
std::string printedText(const std::string& printed);

/// "R2C 6x10, single precision. A: FFTW 3.3.10, ... B: ... Relative L2 error ..., tolerance ..."
std::string captionOf(const Comparison& comparison);

} // namespace ffti
