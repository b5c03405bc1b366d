#include "ui/plots/filter_handles.h"

#include "ui/figure/coordinates.h"
#include "ui/plots/field_panel.h"

#include <cmath>
#include <numbers>

namespace ffti {
namespace {

bool hasFrequencies(const Transform& transform, const PlaneAxis& axis) {
    return axis.axis >= 0 && transform.transforms(axis.axis);
}

double squareAlong(const Transform& transform, int axis, double coordinate) {
    if (!transform.transforms(axis))
        return 0;
    return std::pow(std::remainder(coordinate / static_cast<double>(transform.shape[axis]), 1), 2);
}

/// What the axes that are held add to each bin's squared frequency.
double heldSquare(const Transform& transform, const Plane& plane) {
    double square = 0;
    for (int axis = 0; axis < transform.rank(); ++axis)
        square += squareAlong(transform, axis, static_cast<double>(plane.origin[axis]));
    return square;
}

/// Where a signed frequency lies on the axis. NaN beyond the Nyquist frequency; beyond the axis in a missing half.
double coordinateOf(const Transform& transform, const PlaneAxis& axis, double frequency) {
    if (std::abs(frequency) > 0.5)
        return qQNaN();
    const auto length = static_cast<double>(transform.shape[axis.axis]);
    const double coordinate = frequency * length;
    return coordinate < static_cast<double>(axis.firstCoordinate) - 0.5 ? coordinate + length : coordinate;
}

void addRing(Series& line, Series& knobs, const Transform& transform, const Plane& plane, double radius) {
    constexpr int pieces = 96;
    QPointF last(qQNaN(), qQNaN());
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = 2 * std::numbers::pi * piece / pieces;
        const QPointF point(coordinateOf(transform, plane.columns, radius * std::cos(angle)),
                            coordinateOf(transform, plane.rows, radius * std::sin(angle)));
        // Unless it is centred, the ring goes on at the opposite side.
        const bool jumpsAcross = 2 * std::abs(point.x() - last.x()) > static_cast<double>(plane.columns.length);
        const bool jumpsDown = 2 * std::abs(point.y() - last.y()) > static_cast<double>(plane.rows.length);
        if (jumpsAcross || jumpsDown)
            line.points.emplace_back(qQNaN(), qQNaN());
        line.points.push_back(last = point);
        if (piece == pieces / 8)
            knobs.points.push_back(point);
    }
    line.points.emplace_back(qQNaN(), qQNaN());
}

/// Where only one of the panel's axes has frequencies.
void addRules(Series& line, Series& knobs, const Transform& transform, const Plane& plane, const Panel& panel,
              double radius) {
    const bool upright = hasFrequencies(transform, plane.columns);
    for (const double frequency : {radius, -radius}) {
        const double at = coordinateOf(transform, upright ? plane.columns : plane.rows, frequency);
        const auto pointAt = [&](double fraction) {
            return upright ? QPointF(at, coordinateAlong(panel.y, fraction))
                           : QPointF(coordinateAlong(panel.x, fraction), at);
        };
        line.points.insert(line.points.end(), {pointAt(0), pointAt(1), {qQNaN(), qQNaN()}});
        knobs.points.push_back(pointAt(0.6));
    }
}

} // namespace

double frequencyAt(const Transform& transform, const Grid& grid, QPointF point) {
    const Plane& plane = grid.plane();
    double square = heldSquare(transform, plane) + squareAlong(transform, plane.columns.axis, point.x());
    if (!plane.isLine())
        square += squareAlong(transform, plane.rows.axis, point.y());
    return std::sqrt(square);
}

void addFilterHandles(Panel& panel, const Experiment& experiment, const Grid& grid, const QColor& colour) {
    const Transform& transform = experiment.transform;
    const Plane& plane = grid.plane();
    const bool across = hasFrequencies(transform, plane.columns);
    const bool down = hasFrequencies(transform, plane.rows);
    Series line{Glyph::Line, colour, {}};
    Series knobs{Glyph::Ring, colour, {}};
    for (const SpectralStep& step : experiment.steps) {
        const auto* filter = std::get_if<Filter>(&step);
        if (filter == nullptr)
            continue;
        for (const double limit : filter->limits) {
            const double square = limit * limit - heldSquare(transform, plane);
            if (square < 0)
                continue;
            if (across && down)
                addRing(line, knobs, transform, plane, std::sqrt(square));
            else if (across || down)
                addRules(line, knobs, transform, plane, panel, std::sqrt(square));
        }
    }
    addSeries(panel, std::move(line));
    addSeries(panel, std::move(knobs));
}

} // namespace ffti
