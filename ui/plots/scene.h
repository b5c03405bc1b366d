#pragma once

#include "core/experiment/assessment.h"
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
    /// Null until the diagnosis is done.
    AssessmentPtr assessment;
    /// A drag is under way. Its frames are replaced when it ends, so they may be less exact than the eye can tell.
    bool isDraft = false;

    const Transform& transform() const { return comparison->transform(); }
};

/// The figure of the scene's view. It may take a pass over the data, so keep it off the GUI thread.
Figure figureOf(const Scene& scene);

/// The figure's panel that the view has in focus, if it has that one; else the whole figure.
Figure focused(Figure figure, const ViewState& view);

} // namespace ffti
