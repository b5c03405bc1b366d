#pragma once

#include "core/libraries/fft_library.h"

// Python for NumPy 1.24 and 2, which needs only `np`.
namespace ffti::libraries {

/// The expression that transforms `x`. A narrow view can have `lineBreak` put before its arguments.
std::string numpyExpression(const Transform& transform, std::string_view lineBreak = {});
LibraryCall numpyCall(const Transform& transform);
std::string numpyRepair(const Transform& transform);
std::string numpyStep(const ConversionStep& step);

} // namespace ffti::libraries
