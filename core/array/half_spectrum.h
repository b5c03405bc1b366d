#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

namespace ffti {

/// The bin -k, mod the lengths of the transformed axes, in the full logical spectrum.
Position conjugatePartner(const Position& bin, const Transform& transform);

/// The indices along the halved axis whose slices mirror themselves: 0, and length / 2 if the length is even.
std::vector<Index> hermitianEdges(const Transform& transform);

/// The full spectrum that a half spectrum implies. The stored bins, edges included, stay as they are.
Array fullSpectrum(const Array& half, const Transform& transform);

} // namespace ffti
