#include "ui/plots/detail_panels.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/field_panel.h"
#include "ui/plots/plot_cache.h"

#include <cmath>

namespace ffti {
namespace {

Position profiledCell(const Field& sides) {
    const Transform& transform = sides.scene.transform();
    const auto& cursor = sides.scene.view.cursor;
    Position cell = positionOf(sides.norms.worstOffset, sides.grid.shape());
    if (cursor && cursor->domain == sides.grid.domain() && contains(transform.shape, cursor->position))
        cell = cursor->position;
    if (!contains(sides.grid.shape(), cell))
        cell = conjugatePartner(cell, transform);
    const Plane& plane = sides.grid.plane();
    return plane.positionAt(plane.rows.placeOf(cell[plane.rows.axis]), plane.columns.placeOf(cell[plane.columns.axis]));
}

/// The two sides along one axis of the plane, as a field of its own.
FieldPtr lineThrough(const Field& sides, const Position& cell, const PlaneAxis& along, Range zoom) {
    Plane line{.columns = along, .origin = cell};
    line.origin[along.axis] = 0;
    Transform transform = sides.scene.transform();
    Shape shape(cell.size(), 1);
    shape[along.axis] = along.length;
    for (int axis = 0; axis < transform.rank(); ++axis)
        if (axis != along.axis)
            transform.shape[axis] = 1;

    Field field = sides;
    field.scene.cache = newPlotCache();
    ViewState& view = field.scene.view;
    view.showsEdges = view.logX = false;
    view.zoomOf(sides.grid.domain()) = {zoom.low, 0, zoom.span(), 1};
    field.grid = Grid(transform, view, sides.grid.domain(), shape);
    field.a = {cellsOf(sides.a.values, line).reshaped(shape), {}, {}};
    field.b = {cellsOf(sides.b.values, line).reshaped(shape), {}, {}};
    return std::make_shared<const Field>(std::move(field));
}

constexpr int binsPerDecade = 4;
/// Errors are counted in units of the allowance. Those beyond these powers of ten go to the outermost bins.
constexpr int lowestDecade = -3;
constexpr int highestDecade = 18;

std::vector<Index> countErrors(const Field& sides, double allowance) {
    std::vector<Index> counts((highestDecade - lowestDecade) * binsPerDecade);
    const auto last = static_cast<double>(counts.size() - 1);
    for (Index cell = 0; cell < sides.a.values.size(); ++cell) {
        const double square = std::norm((sides.a.values.at(cell) - sides.b.values.at(cell)) / allowance);
        if (!std::isnan(square))
            ++counts[static_cast<std::size_t>(
                std::clamp((std::log10(square) / 2 - lowestDecade) * binsPerDecade, 0.0, last))];
    }
    return counts;
}

} // namespace

std::vector<Panel> profilePanels(const FieldPtr& sides, Quantity quantity, const ColourBar& scale) {
    const Plane& plane = sides->grid.plane();
    const Position cell = profiledCell(*sides);
    const QRectF zoom = sides->scene.view.zoomOf(sides->grid.domain());
    const auto profile = [&](const QString& name, const PlaneAxis& along, const PlaneAxis& held, Range part) {
        Panel panel = overlayPanel(lineThrough(*sides, cell, along, part), quantity, scale);
        panel.id = name.toLower() + "-profile";
        panel.title = QString("%1 %2").arg(name).arg(held.coordinateOf(cell[held.axis])).replace('-', u'−');
        // It follows the heatmaps' zoom and cursor, and doesn't move them.
        panel.extent.reset();
        panel.cellAt = nullptr;
        panel.areaOf = nullptr;
        return panel;
    };
    return {profile("Row", plane.columns, plane.rows, {zoom.left(), zoom.right()}),
            profile("Column", plane.rows, plane.columns, {zoom.top(), zoom.bottom()})};
}

Panel histogramPanel(const FieldPtr& sides) {
    const double allowance = sides->allowance() > 0 ? sides->allowance() : 1;
    const std::vector<Index> counts =
        sides->scene.cache->get(sides->name + " histogram", 0, [&] { return countErrors(*sides, allowance); });
    const auto edgeOf = [](Index bin) {
        return std::pow(10.0, lowestDecade + static_cast<double>(bin) / binsPerDecade);
    };
    constexpr double foot = 0.5;
    const Theme& theme = sides->scene.theme;
    Regions bars{Glyph::Fill, theme.difference, {}};
    double widest = 10;
    for (Index bin = 0; bin < std::ssize(counts); ++bin)
        if (counts[bin] > 0) {
            bars.areas.emplace_back(QPointF(edgeOf(bin), foot),
                                    QPointF(edgeOf(bin + 1), static_cast<double>(counts[bin])));
            widest = std::max(widest, edgeOf(bin + 2));
        }
    const double top = std::max(10.0, 2 * static_cast<double>(std::ranges::max(counts)));
    const Content content{.regions = {bars}, .series = {{Glyph::DashedLine, theme.highlight, {{1, foot}, {1, top}}}}};
    return {.id = "error-histogram",
            .title = "Errors",
            .x = {"|A − B| / tolerance", {edgeOf(0), widest}, Axis::Ticks::PowersOfTen},
            .y = {"cells", {foot, top}, Axis::Ticks::PowersOfTen},
            .content = [content](const Canvas&) { return Content(content); }};
}

} // namespace ffti
