#pragma once

#include "core/experiment/comparison.h"
#include "ui/figure/theme.h"
#include "ui/plots/view_state.h"

namespace ffti {

class PlotCache;
std::shared_ptr<PlotCache> newPlotCache();

/// All that a figure is made from.
struct Scene {
    ComparisonPtr comparison;
    ViewState view;
    Theme theme = Theme::of(false);
    /// Belongs to this comparison alone.
    std::shared_ptr<PlotCache> cache = newPlotCache();

    const Transform& transform() const { return comparison->transform(); }
};

/// The figure of the scene's view. It may take a pass over the data, so keep it off the GUI thread.
Figure figureOf(const Scene& scene);

/// The figure's panel that the view has in focus, if it has that one; else the whole figure.
Figure focused(Figure figure, const ViewState& view);

/// An index along each axis.
using Slices = std::array<Index, maxRank>;

/// The slices of a 3-D result that hold the largest difference, or where the sides agree, the most energy. It takes a
/// pass over the data.
Slices mostTellingSlices(const Comparison& comparison);

} // namespace ffti
