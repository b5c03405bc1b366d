#pragma once

#include "core/teaching/stage_trace.h"
#include "ui/figure/figure.h"
#include "ui/figure/theme.h"

namespace ffti {

/// The flow graph of a short FFT. Buffer c of the trace lies at x = c, and its place p at y = p.
struct ButterflyDiagram {
    static constexpr Index mostPoints = 32;

    std::shared_ptr<const StageTrace> trace;
    Theme theme;
    /// A value whose relative error is above this is marked.
    double tolerance = 0;
    /// The place in the last buffer whose paths are marked.
    std::optional<Index> pointedPlace;
    /// The letters for the input and the result, such as x and X.
    QString inputName;
    QString resultName;
    /// The part that is zoomed in on. It decides what labels fit, and the stages' headings stay at its top.
    QRectF shown;

    Range xRange() const;
    Range yRange() const;
    Content operator()(const Canvas& canvas) const;
};

} // namespace ffti
