#pragma once

#include "core/experiment/round_trip.h"

// Both domains of one side, whichever of them the experiment starts from.
namespace ffti {

/// The input that a side was computed from. Without one, the input that its result implies.
Dataset inputBehind(const Comparison& comparison, SideId side);

/// Whether all imaginary parts are no more than rounding, as in the signal of a symmetric spectrum.
bool isRealToRounding(const Array& signal, double tolerance);

} // namespace ffti
