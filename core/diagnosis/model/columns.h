#pragma once

#include "core/array/transform.h"

namespace ffti::causes {

/// The right, unscaled DFT of every line along one axis, in place.
/// Lines that run across memory are copied out a few at a time, which on large arrays is twice as fast as the plan
/// that FFTW estimates for them.
template <typename Real>
void transformAlong(Real* parts, const Shape& shape, int axis, Direction direction);

} // namespace ffti::causes
