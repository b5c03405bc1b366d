#pragma once

#include "core/analysis/norms.h"
#include "core/analysis/tolerance.h"

#include <limits>

namespace ffti {

/// A result's relative L2 error against the right answer, and what rounding allows.
struct MeasuredError {
    double error = 0;
    double tolerance = 0;

    /// A NaN or an infinity where the answer is finite is an infinite error, and one in the answer leaves it unknown.
    static MeasuredError of(const Array& result, const Array& answer, const Transform& transform) {
        using Limits = std::numeric_limits<double>;
        const ErrorNorms norms = measureError(result, answer);
        return {norms.nonFiniteInOne > 0 ? Limits::infinity()
                : norms.nonFinite > 0    ? Limits::quiet_NaN()
                                         : norms.relativeL2,
                roundingTolerance(transform, norms.baselineRms)};
    }

    bool departs() const { return error > tolerance; }
    bool operator==(const MeasuredError&) const = default;
};

} // namespace ffti
