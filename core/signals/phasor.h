#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"

namespace ffti {

/// exp(2 pi i turns). Quarter turns are exact.
Complex phasorOfTurns(long double turns);

/// exp(2 pi i k n / length), with k n reduced mod the length before anything is rounded. k may be a fraction.
Complex phasor(double k, Index n, Index length);

} // namespace ffti
