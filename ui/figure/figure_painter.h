#pragma once

#include "ui/figure/figure_layout.h"
#include "ui/figure/theme.h"

class QPainter;

namespace ffti {

/// The painter's units are the layout's pixels. Any thread may paint into an image or a file.
void paintFigure(QPainter& painter, const Figure& figure, const FigureLayout& layout, const Theme& theme);

/// Throws an Error if the image won't fit in memory.
QImage renderFigure(const Figure& figure, const FigureLayout& layout, const Theme& theme);

/// The family is fixed, so that a figure is the same on every desktop.
QFont figureFont(double pixelSize);

} // namespace ffti
