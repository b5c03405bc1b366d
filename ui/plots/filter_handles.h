#pragma once

#include "ui/plots/grid.h"

// A filter's limits are radial frequencies: lines on a graph, and rings on a heatmap.
namespace ffti {

/// In cycles per sample, at any point of a spectrum's panel.
double frequencyAt(const Transform& transform, const Grid& grid, QPointF point);

/// Draws each filter's limits on a panel of that grid, with a knob to take them by.
void addFilterHandles(Panel& panel, const Experiment& experiment, const Grid& grid, const QColor& colour);

} // namespace ffti
