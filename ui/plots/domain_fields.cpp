#include "ui/plots/domain_fields.h"

#include "core/analysis/tolerance.h"
#include "core/array/cells.h"
#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/teaching/domains.h"
#include "ui/plots/plot_cache.h"

namespace ffti {
namespace {

std::string slotOf(const Scene& scene, Domain domain) {
    return fmt::format("whole {} of {}", nameOf(domain), nameOf(scene.view.side));
}

} // namespace

Dataset wholeDomain(const Scene& scene, Domain domain) {
    return scene.cache->get(slotOf(scene, domain), 0, [&] {
        const Transform& transform = scene.transform();
        Dataset data = domain == outputDomain(transform) ? scene.comparison->side(scene.view.side).data
                                                         : inputBehind(*scene.comparison, scene.view.side);
        if (domain == Domain::Spectrum && transform.isReal())
            return withCellsMoved(data, [&](const Array& half) { return fullSpectrum(half, transform); });
        const Precision precision = data.values.precision();
        data.values = converted(data.values, transform.isReal() ? realType(precision) : complexType(precision));
        return data;
    });
}

FieldPtr wholeDomainField(const Scene& scene, Domain domain) {
    return arrayField(scene, slotOf(scene, domain), domain, wholeDomain(scene, domain));
}

QString domainTitle(const Scene& scene, Domain domain, SideId side) {
    const QString name = domain == Domain::Signal ? "Signal" : "Spectrum";
    if (domain == outputDomain(scene.transform()))
        return name + ": " + QString::fromStdString(scene.comparison->side(side).data.name);
    return scene.comparison->input ? name : name + " that " + QString::fromStdString(nameOf(side)) + " implies";
}

Symmetry symmetryOf(const Scene& scene) {
    const Transform& transform = scene.transform();
    return {transform, transform.isReal() || scene.cache->get(slotOf(scene, Domain::Signal) + " is real", 0, [&] {
                const bool given = scene.comparison->input && !transform.isInverse();
                return isRealToRounding(wholeDomain(scene, Domain::Signal).values,
                                        given ? roundingTolerance(transform) : scene.comparison->tolerance);
            })};
}

QString sizeText(const Shape& shape) {
    return QString::fromStdString(formatShape(shape)).replace('x', u'×');
}

QString positionText(const Position& position) {
    return QString::fromStdString(formatPosition(position));
}

Series cellBorders(const Grid& grid, const Canvas& canvas, const QColor& colour) {
    const PixelRun rows = grid.visibleRows(canvas);
    const PixelRun columns = grid.visibleColumns(canvas);
    const QRectF area = grid.rasterArea(rows, columns);
    const QPointF gap(qQNaN(), qQNaN());
    Series lines{Glyph::Line, colour, {}};
    if (static_cast<double>(columns.count) * 0.6 * canvas.em > canvas.pixels.width() ||
        static_cast<double>(rows.count) * 0.6 * canvas.em > canvas.pixels.height())
        return lines;
    for (Index i = 1; i < columns.count; ++i) {
        const double x = area.left() + static_cast<double>(i);
        lines.points.insert(lines.points.end(), {{x, area.top()}, {x, area.bottom()}, gap});
    }
    for (Index i = 1; i < rows.count; ++i) {
        const double y = area.top() + static_cast<double>(i);
        lines.points.insert(lines.points.end(), {{area.left(), y}, {area.right(), y}, gap});
    }
    return lines;
}

void forEachLegibleCell(const Grid& grid, const Canvas& canvas, double ems,
                        const std::function<void(const Position&, const QRectF&)>& visit) {
    const PixelRun rows = grid.visibleRows(canvas);
    const PixelRun columns = grid.visibleColumns(canvas);
    if (static_cast<double>(columns.count) * ems * canvas.em > canvas.pixels.width() ||
        static_cast<double>(rows.count) * 0.7 * canvas.em > canvas.pixels.height())
        return;
    const QPointF corner = grid.rasterArea(rows, columns).topLeft();
    for (Index y = 0; y < rows.count; ++y)
        for (Index x = 0; x < columns.count; ++x)
            visit(grid.plane().positionAt(rows.first + y, columns.first + x),
                  {corner + QPointF(static_cast<double>(x), static_cast<double>(y)), QSizeF(1, 1)});
}

Panel cellPanel(const Grid& grid) {
    Panel panel = grid.panel();
    if (grid.isLine())
        panel.y = {.range = {-0.5, 0.5}, .ticks = Axis::Ticks::None, .downwards = true};
    return panel;
}

QColor inkOn(const QColor& colour) {
    return qGray(colour.rgb()) > 140 ? Qt::black : Qt::white;
}

} // namespace ffti
