#pragma once

#include "ui/figure/figure.h"
#include "ui/figure/qcp/style.h"

#include <qcustomplot.h>

// How each Glyph looks, in a panel and in the legend alike.
namespace ffti {

bool isLine(Glyph glyph);
bool isRegion(Glyph glyph);

QPen linePen(Glyph glyph, const QColor& colour, const ChartStyle& style);

/// Drawn over each other. A pale rim keeps a ring or a cross visible on a cell of its own colour.
std::vector<QCPScatterStyle> markersOf(Glyph glyph, const QColor& colour, const ChartStyle& style);

/// `keepsColours` is for heatmaps, where a tint would falsify the colours of cells that are wide enough to read.
void drawRegion(QCPPainter& painter, Glyph glyph, const QColor& colour, const QRectF& area, const ChartStyle& style,
                bool keepsColours = false);

/// A line just outside the area, in whole pixels.
void drawFrame(QCPPainter& painter, const QRect& area, const ChartStyle& style);

} // namespace ffti
