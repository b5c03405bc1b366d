#pragma once

#include "core/support/names.h"

namespace ffti {

struct Transform;

/// What a result was computed in, where that is none of our own precisions. It says how the result may err, and
/// nothing of how its array is stored.
enum class NumberFormat { Half, BFloat16, Q15, Q31 };
constexpr auto namesOf(NumberFormat) {
    using enum NumberFormat;
    return std::to_array<Named<NumberFormat>>({{Half, "half"}, {BFloat16, "bfloat16"}, {Q15, "q15"}, {Q31, "q31"}});
}

bool isFixedPoint(NumberFormat format);

/// The distance from 1 to the next number. For fixed point, that is one count of a value between -1 and 1.
double spacingOf(NumberFormat format);

/// The relative L2 error that a right transform may have. `count` is what one count of a fixed-point result is worth,
/// and `rms` is that of the result's parts. The result is `factor` times the transform's own.
double toleranceOf(NumberFormat format, const Transform& transform, double count, double rms, double factor = 1);

/// The most that one number of such a result may be off, where the largest of them is `peak`.
double worstErrorOf(NumberFormat format, const Transform& transform, double count, double rms, double peak);

} // namespace ffti
