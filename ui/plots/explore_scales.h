#pragma once

#include "ui/plots/field.h"

namespace ffti {

/// For lines that share a plot. It holds zero and all their values.
ColourBar scaleForLines(const std::vector<FieldPtr>& lines, Quantity quantity);

/// For a signal that was made from `original`. While the two are of a size it keeps the original's scale, so that a
/// change is seen as one.
ColourBar scaleAfter(const FieldPtr& original, const FieldPtr& made, Quantity quantity);

/// For spectra that share a plot, with the user's limits where they apply.
ColourBar scaleForSpectra(const std::vector<FieldPtr>& spectra, Quantity quantity);

} // namespace ffti
