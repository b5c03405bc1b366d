#pragma once

#include "ui/figure/figure.h"

// A view's figure is arranged for a wide window. These suit it to other uses.
namespace ffti {

/// One panel, with the legend entries that explain something in it on such a canvas.
Figure panelAlone(const Figure& figure, const QString& panelId, const Canvas& canvas);

/// Swaps rows and columns if there are more columns, for a page that is taller than wide.
void makeUpright(Figure& figure);

/// Puts the panel to the left of all the others.
void prependColumn(Figure& figure, Panel panel);

} // namespace ffti
