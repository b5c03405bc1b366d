#pragma once

#include "ui/figure/figure.h"

// From the data's coordinates to a panel's plot area, and back. Unlike QCustomPlot's, these take any finite double.
namespace ffti {

/// Where a coordinate lies along the axis, from 0 at its low end to 1, and back.
double fractionAlong(const Axis& axis, double coordinate);
double coordinateAlong(const Axis& axis, double fraction);

QPointF toPixels(const Panel& panel, const QRectF& plot, QPointF point);
QRectF toPixels(const Panel& panel, const QRectF& plot, const QRectF& area);
QPointF toData(const Panel& panel, const QRectF& plot, QPointF pixel);

/// Grown about its centre to at least `least` pixels each way.
QRectF atLeast(QRectF area, double least);

} // namespace ffti
