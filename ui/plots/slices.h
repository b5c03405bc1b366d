#pragma once

#include "core/experiment/comparison.h"
#include "ui/plots/view_state.h"

// A plot shows two axes at most. Each further one is held at an index.
namespace ffti {

/// Those longer than 1.
Axes longAxesOf(const Shape& shape);
/// All long axes but two, in ascending order: the ones that the view chose, then batch axes, then the slowest.
Axes heldAxesOf(const Transform& transform, const ViewState& view);

/// Where the result holds the largest difference, or if the sides agree, the most energy. It takes a pass over the
/// data.
Slices mostTellingSlices(const Comparison& comparison);

} // namespace ffti
