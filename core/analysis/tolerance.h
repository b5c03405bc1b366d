#pragma once

#include "core/array/transform.h"

namespace ffti {

/// The relative L2 error that rounding may leave between two correct results of this transform.
double roundingTolerance(const Transform& transform);

/// The same for a result whose values have this RMS. Among denormals, rounding is absolute rather than relative.
double roundingTolerance(const Transform& transform, double resultRms);

} // namespace ffti
