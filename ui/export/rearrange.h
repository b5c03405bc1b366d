#pragma once

#include "ui/figure/figure.h"

// A view's figure is arranged for a wide window. These suit it to other uses.
namespace ffti {

/// Starts the titles with (a), (b), ... in reading order.
void addLetters(Figure& figure);

/// For a page that is taller than wide: swaps rows and columns if there are more columns, and no row is a flat strip.
void makeUpright(Figure& figure);

/// Puts the panel before all the others: above them on an upright page, else to their left.
void prependPanel(Figure& figure, Panel panel, bool upright);

} // namespace ffti
