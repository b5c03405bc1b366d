#pragma once

#include "ui/plots/field.h"

// The Compare view's closer looks at the two sides.
namespace ffti {

/// For a heatmap: the row and the column through the cursor, or else through the largest difference.
std::vector<Panel> profilePanels(const FieldPtr& sides, Quantity quantity, const ColourBar& scale);

/// How many cells have an error of each size, beside the error that the tolerance allows a typical one.
Panel histogramPanel(const FieldPtr& sides);

} // namespace ffti
