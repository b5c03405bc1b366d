#include "ui/tools/tool_figure.h"

#include "ui/figure/coordinates.h"

#include <cmath>
#include <limits>

namespace ffti {

std::optional<ToolFigure::Target> ToolFigure::targetAt(const Chart& chart, QPointF pixel) const {
    std::optional<Target> nearest;
    double least = chart.em();
    for (const Target& target : targets) {
        const QRectF area = toPixels(figure.panels[target.panel], chart.placeOf(target.panel).plot, target.area);
        const double distance = std::hypot(std::max({area.left() - pixel.x(), 0.0, pixel.x() - area.right()}),
                                           std::max({area.top() - pixel.y(), 0.0, pixel.y() - area.bottom()}));
        // Among equals the last wins, as it is drawn on top.
        if (distance <= least) {
            least = distance;
            nearest = target;
        }
    }
    return nearest;
}

Axis sizeAxis(double smallest, double largest, bool oneAxis) {
    const QString label = oneAxis ? "Length (samples)" : "Size (elements)";
    if (largest >= 16 * smallest)
        return {.label = label, .range = {smallest / 1.3, largest * 1.3}, .ticks = Axis::Ticks::PowersOfTwo};
    const double margin = std::max(0.5, (largest - smallest) / 40);
    return {.label = label, .range = {smallest - margin, largest + margin}, .ticks = Axis::Ticks::Whole};
}

Axis decadesAround(const std::vector<double>& values, const QString& label) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const double value : values) {
        if (value > 0 && std::isfinite(value)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
    if (most == 0)
        least = most = 1;
    // The margin keeps true values off the ends, and the limit keeps the ratio of the ends finite.
    const auto decade = [](double power) { return std::pow(10.0, std::clamp(power, -100.0, 100.0)); };
    const double low = decade(std::floor(std::log10(least / 1.5)));
    return {.label = label,
            .range = {low, std::max(10 * low, decade(std::ceil(std::log10(most * 1.5))))},
            .ticks = Axis::Ticks::PowersOfTen};
}

double placedOn(const Axis& axis, double value) {
    return std::isnan(value) ? axis.range.high : std::clamp(value, axis.range.low, axis.range.high);
}

} // namespace ffti
