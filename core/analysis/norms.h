#pragma once

#include "core/array/array.h"

namespace ffti {

/// How far an array is from a baseline, over the cells that are finite in both.
struct ErrorNorms {
    /// |actual - baseline| / |baseline| in L2; against an all-zero baseline, 1 unless both are zero.
    double relativeL2 = 0;
    double baselineRms = 0;
    double errorRms = 0;
    /// The largest magnitude in either array.
    double peak = 0;
    double worstError = 0;
    Index worstOffset = 0;
    Index compared = 0;
    /// Cells that are NaN or infinite in either array, and those among them that are finite in the other.
    Index nonFinite = 0;
    Index nonFiniteInOne = 0;
};

/// The arrays have the same size, and any types. Values near the ends of the range neither overflow nor vanish.
ErrorNorms measureError(const Array& actual, const Array& baseline);

} // namespace ffti
