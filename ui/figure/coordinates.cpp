#include "ui/figure/coordinates.h"

#include <algorithm>
#include <cmath>

namespace ffti {
namespace {

/// Halved, so that the difference of two finite values is finite.
double halfSpan(double low, double high) {
    return high / 2 - low / 2;
}

} // namespace

double fractionAlong(const Axis& axis, double coordinate) {
    const auto [low, high] = axis.range;
    if (axis.isLogarithmic())
        return std::log(std::max(coordinate, 0.0) / low) / std::log(high / low);
    return halfSpan(low, coordinate) / halfSpan(low, high);
}

double coordinateAlong(const Axis& axis, double fraction) {
    const auto [low, high] = axis.range;
    return axis.isLogarithmic() ? low * std::pow(high / low, fraction) : low * (1 - fraction) + high * fraction;
}

QPointF toPixels(const Panel& panel, const QRectF& plot, QPointF point) {
    // Bounded, so that an area that stands for "as tall as any panel" stays finite.
    const auto along = [](const Axis& axis, double coordinate) {
        return std::clamp(fractionAlong(axis, coordinate), -1e10, 1e10);
    };
    const double up = plot.height() * along(panel.y, point.y());
    return {plot.left() + plot.width() * along(panel.x, point.x()),
            panel.y.downwards ? plot.top() + up : plot.bottom() - up};
}

QRectF toPixels(const Panel& panel, const QRectF& plot, const QRectF& area) {
    return QRectF(toPixels(panel, plot, area.topLeft()), toPixels(panel, plot, area.bottomRight())).normalized();
}

QPointF toData(const Panel& panel, const QRectF& plot, QPointF pixel) {
    const double up = panel.y.downwards ? pixel.y() - plot.top() : plot.bottom() - pixel.y();
    return {coordinateAlong(panel.x, (pixel.x() - plot.left()) / plot.width()),
            coordinateAlong(panel.y, up / plot.height())};
}

QRectF atLeast(QRectF area, double least) {
    const QPointF centre = area.center();
    area.setSize(area.size().expandedTo({least, least}));
    area.moveCenter(centre);
    return area;
}

} // namespace ffti
