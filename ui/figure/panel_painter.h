#pragma once

#include "ui/figure/figure_layout.h"
#include "ui/figure/theme.h"

class QPainter;

namespace ffti {

/// Paints one panel's content. It clips the geometry itself, because Qt's SVG writer has no clip paths.
void paintContent(QPainter& painter, const Panel& panel, const PanelLayout& placed, const Content& content,
                  const QFont& font, const Theme& theme);

void paintLegendGlyph(QPainter& painter, const LegendEntry& entry, const QRectF& box, double em, const Theme& theme);

/// The width of frames and ticks beside text of this size.
double hairline(double em);

/// Grown about its centre to at least `least` pixels each way.
QRectF atLeast(QRectF area, double least);

} // namespace ffti
