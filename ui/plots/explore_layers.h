#pragma once

#include "ui/plots/exploration.h"

// What the Explore view adds to a field's own panel.
namespace ffti {

/// Draws another line behind what the panel has. A pin's has its coordinates multiplied by `pinStretch`, and is joined
/// up where it would have stems, which those in front would hide.
void addLineBehind(Panel& panel, const FieldPtr& line, Quantity quantity, const ColourBar& scale, const QColor& colour,
                   std::optional<double> pinStretch = {});

/// Behind a line whose samples are drawn one by one. The wave has `factor` values to a sample.
void addWaveBehind(Panel& panel, const std::vector<Complex>& wave, Index factor, Quantity quantity,
                   const QColor& colour);

/// Greys a heatmap's cells as far as the exploration's mask removes them.
void greyWhatIsRemoved(Panel& panel, const Exploration& exploration);

} // namespace ffti
