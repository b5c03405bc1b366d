#pragma once

#include "core/tools/basis_check.h"
#include "core/tools/sweep.h"
#include "core/verify/verification.h"
#include "ui/figure/chart.h"

namespace ffti {

/// A figure whose points and cells each stand for one item: a sweep's point, a check's case, or a size.
struct ToolFigure {
    struct Target {
        std::size_t panel = 0;
        /// In the panel's coordinates. A point has no size.
        QRectF area;
        std::size_t item = 0;
    };

    Figure figure;
    std::vector<Target> targets;

    /// The target under the pixel, or the nearest within a finger's width.
    std::optional<Target> targetAt(const Chart& chart, QPointF pixel) const;
};

/// The error above, and the three times below, by size.
ToolFigure sweepFigure(const Sweep& sweep, const Theme& theme);

/// The error by frequency beside the error by an impulse's position: lines in 1-D, and maps otherwise.
ToolFigure checkFigure(const BasisCheck& check, const Theme& theme);

/// A tile for each size, in the colour of what was found there, above the error by size.
ToolFigure verifyFigure(const Verification& verification, const Theme& theme);

/// For sizes between these two, in elements: logarithmic if they lie far apart.
Axis sizeAxis(double smallest, double largest, bool oneAxis);

/// Whole decades around the values that are positive and finite.
Axis decadesAround(const std::vector<double>& values, const QString& label);

/// Where a value is drawn on such an axis: zero at its low end, and what isn't finite at its high end.
double placedOn(const Axis& axis, double value);

} // namespace ffti
