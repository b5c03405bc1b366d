#pragma once

#include "core/experiment/comparison.h"

// Both domains of one side, whichever of them the experiment starts from.
namespace ffti {

/// The transform that takes this one's output back to its input, scale included even where the norm is None.
Transform undoing(const Transform& transform);

/// The input that a side was computed from. Without one, the input that its result implies.
Dataset inputBehind(const Comparison& comparison, SideId side);

/// Whether all imaginary parts are no more than rounding, as in the signal of a symmetric spectrum.
bool isRealToRounding(const Array& signal, double tolerance);

} // namespace ffti
