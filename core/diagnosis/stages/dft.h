#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"

#include <functional>

// Transforms of one line, written out so that their insides can be looked at and changed. A `sign` is that of the
// exponent: -1 for the forward transform.
namespace ffti::stages {

using Line = std::vector<Complex>;
using LineTransform = std::function<Line(const Line&)>;

/// y[k] = sum of x[n] exp(i angle k n), for any angle and length, by Bluestein's method.
LineTransform sumsAtAngle(Index length, long double angle);

/// The right DFT of any length, unscaled.
LineTransform rightDft(Index length, int sign);

} // namespace ffti::stages
