#pragma once

#include "ui/figure/figure.h"

// A view's figure is arranged for a wide window. These suit it to other uses.
namespace ffti {

/// One panel, with the legend entries that explain something in it on such a canvas.
Figure panelAlone(const Figure& figure, const QString& panelId, const Canvas& canvas);

/// For a page that is taller than wide: swaps rows and columns if there are more columns, and no row is a flat strip.
void makeUpright(Figure& figure);

/// Puts the panel before all the others: above them on an upright page, else to their left.
void prependPanel(Figure& figure, Panel panel, bool upright);

} // namespace ffti
