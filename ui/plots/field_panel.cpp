#include "ui/plots/field_panel.h"

#include "core/analysis/envelope.h"
#include "core/support/parallel.h"
#include "ui/figure/ticks.h"
#include "ui/plots/peak_reader.h"
#include "ui/plots/scales.h"

#include <cmath>

namespace ffti {
namespace {

/// One panel's share of a field.
struct Layer {
    FieldPtr field;
    Source source;
    Quantity quantity;
    ColourBar scale;

    const Theme& theme() const { return field->scene.theme; }
    QColor nanColour() const { return field->hasMissing(source) ? theme().missing : theme().notANumber; }
};

QImage rasterOf(const Layer& layer, const PeakGrid& peaks) {
    const PeakReader reader(*layer.field, layer.source, layer.quantity, layer.scale.axis);
    const ColourTable& table = coloursOf(layer.scale.map);
    const std::array special{layer.nanColour().rgb(), layer.theme().infinite.rgb(), layer.theme().belowFloor.rgb()};
    QImage raster(static_cast<int>(peaks.width), static_cast<int>(peaks.height), QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(raster.bits());
    parallelFor(peaks.width * peaks.height, elementGrain / 4, [&](Index begin, Index end) {
        std::vector<float> fractions(end - begin);
        reader.read(peaks, begin, fractions);
        std::ranges::transform(fractions, pixels + begin, [&](float fraction) {
            return fraction >= 0 ? colourAt(table, fraction) : special[static_cast<int>(-fraction) - 1];
        });
    });
    return raster;
}

QString cellText(const Layer& layer, const Position& cell) {
    const double value = shownValue(*layer.field, layer.source, layer.quantity, cell);
    if (std::isnan(value))
        return layer.field->hasMissing(layer.source) ? "…" : "NaN";
    if (std::isinf(value))
        return value > 0 ? "∞" : "−∞";
    if (layer.source == Source::Difference)
        return shortNumber(value, 2);
    if (layer.source == Source::Ratio)
        return std::abs(value) < 1e-4 * layer.scale.axis.range.high && !layer.scale.axis.isLogarithmic()
                   ? "≈0"
                   : shortNumber(value, 3);
    const bool linear = layer.quantity != Quantity::Phase && !layer.scale.axis.levels;
    const bool negligible = std::abs(value) <= (linear ? layer.field->noiseFloor : 1e-4);
    return negligible && value != 0 ? "≈0" : shortNumber(value, 3);
}

std::vector<Label> cellLabels(const Layer& layer, const QImage& raster, const PixelRun& rows, const PixelRun& columns) {
    const Grid& grid = layer.field->grid;
    std::vector<Label> labels;
    for (int y = 0; y < raster.height(); ++y)
        for (int x = 0; x < raster.width(); ++x) {
            const QRgb colour = raster.pixel(x, y);
            const Position cell = grid.plane().positionAt(rows.first + y, columns.first + x);
            if (colour != layer.theme().belowFloor.rgb())
                labels.push_back(
                    {*grid.areaOf(cell), cellText(layer, cell), qGray(colour) > 140 ? Qt::black : Qt::white});
        }
    return labels;
}

Content heatmapOf(const Layer& layer, const Canvas& canvas) {
    const Grid& grid = layer.field->grid;
    const PixelRun rows = grid.visibleRows(canvas);
    const PixelRun columns = grid.visibleColumns(canvas);
    Content content{rasterOf(layer, layer.field->peaks(rows, columns)), grid.rasterArea(rows, columns)};
    if (static_cast<double>(columns.count) * 1.9 * canvas.em <= canvas.pixels.width() &&
        static_cast<double>(rows.count) * 0.8 * canvas.em <= canvas.pixels.height())
        content.labels = cellLabels(layer, content.raster, rows, columns);
    return content;
}

Content lineOf(const Layer& layer, const Canvas& canvas, Range shown) {
    const Field& field = *layer.field;
    const Theme& theme = layer.theme();
    const PixelRun run = field.grid.visibleColumns(canvas);
    const QRectF area = field.grid.rasterArea({}, run);
    const double step = area.width() / static_cast<double>(run.pixels);
    std::vector<float> fractions(run.pixels);
    PeakReader(field, layer.source, layer.quantity, layer.scale.axis).read(field.peaks({}, run), 0, fractions);
    std::vector<Extent> extents;
    if (run.pixels < run.count && (layer.quantity == Quantity::Real || layer.quantity == Quantity::Imaginary)) {
        const bool difference = layer.source == Source::Difference;
        extents = envelopeOf(
            (difference ? field.a : field.dataOf(layer.source)).values, difference ? field.b.values : Array(),
            layer.quantity == Quantity::Real ? Part::Real : Part::Imaginary, field.grid.plane().columns, run);
    }

    const bool few = static_cast<double>(run.count) * 0.3 * canvas.em <= canvas.pixels.width();
    const QColor colour = layer.source == Source::A   ? theme.sideA
                          : layer.source == Source::B ? theme.sideB
                                                      : theme.difference;
    Series data{few ? Glyph::Stems : Glyph::Line, colour, {}};
    // A stem would make a ratio of 1 look like something.
    if (few && layer.scale.axis.isLogarithmic())
        data.glyph = Glyph::Dots;
    Series isolated{Glyph::Dots, colour, {}};
    Series greyed{few ? Glyph::Dots : Glyph::Line, theme.belowFloor, {}};
    Regions nan{Glyph::Fill, layer.nanColour(), {}};
    Regions infinite{Glyph::Fill, theme.infinite, {}};
    const auto hasValue = [&](Index i) { return i >= 0 && i < run.pixels && fractions[i] >= 0; };
    for (Index i = 0; i < run.pixels; ++i) {
        const double x = area.left() + (static_cast<double>(i) + 0.5) * step;
        const float fraction = fractions[i];
        const QPointF point(x, hasValue(i) ? coordinateAlong(layer.scale.axis, fraction) : qQNaN());
        if (!extents.empty() && extents[i].low <= extents[i].high)
            data.points.insert(data.points.end(), {{x, extents[i].low}, {x, extents[i].high}});
        else
            data.points.push_back(point);
        if (!few && hasValue(i) && !hasValue(i - 1) && !hasValue(i + 1))
            isolated.points.push_back(point);
        greyed.points.emplace_back(x, fraction == PeakReader::belowFloor ? coordinateAlong(layer.scale.axis, 0.5)
                                                                         : qQNaN());
        if (fraction == PeakReader::notANumber || fraction == PeakReader::infinite)
            (fraction == PeakReader::infinite ? infinite : nan)
                .areas.emplace_back(x - step / 2, shown.low, step, shown.span());
    }
    Content content{.regions = {nan, infinite}, .series = {greyed, data, isolated}};
    if (const auto mark = layer.scale.mark)
        content.series.push_back({Glyph::DashedLine, theme.highlight, {{area.left(), *mark}, {area.right(), *mark}}});
    return content;
}

bool showsEdges(const Field& field) {
    return field.scene.view.showsEdges && field.grid.isHalf();
}

} // namespace

Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity) {
    return fieldPanel(field, source, quantity, scaleOf(*field, source, quantity));
}

Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity, const ColourBar& scale) {
    const Layer layer{field, source, quantity, scale};
    Panel panel = field->grid.panel();
    if (field->grid.isLine()) {
        panel.y = scale.axis;
        constexpr double headroom = 0.04;
        const bool restsOnAxis = quantity == Quantity::Magnitude && source != Source::Ratio;
        panel.y.range = {coordinateAlong(scale.axis, restsOnAxis ? 0 : -headroom),
                         coordinateAlong(scale.axis, 1 + headroom)};
        panel.content = [layer, shown = panel.y.range](const Canvas& canvas) { return lineOf(layer, canvas, shown); };
    } else {
        panel.colourBar = scale;
        panel.content = [layer](const Canvas& canvas) { return heatmapOf(layer, canvas); };
    }
    if (showsEdges(*field))
        addRegions(panel, {Glyph::Band, layer.theme().edge, field->grid.edgeAreas()});
    return panel;
}

void addRegions(Panel& panel, Regions regions) {
    panel.content = [under = std::move(panel.content), regions = std::move(regions)](const Canvas& canvas) {
        Content content = under(canvas);
        content.regions.push_back(regions);
        return content;
    };
}

void addSeries(Panel& panel, Series series) {
    panel.content = [under = std::move(panel.content), series = std::move(series)](const Canvas& canvas) {
        Content content = under(canvas);
        content.series.push_back(series);
        return content;
    };
}

void addToLegend(Figure& figure, const Field& field, bool showsPhase) {
    const Theme& theme = field.scene.theme;
    const auto add = [&](Glyph glyph, const QColor& colour, const QString& text) {
        if (std::ranges::count(figure.legend, text, &LegendEntry::text) == 0)
            figure.legend.push_back({glyph, colour, text});
    };
    const Transform& transform = field.scene.transform();
    if (showsEdges(field))
        add(Glyph::Band, theme.edge,
            transform.shape[transform.halvedAxis()] % 2 == 0 ? "Hermitian edges (DC, Nyquist)" : "Hermitian edge (DC)");
    if (showsPhase)
        add(Glyph::Fill, theme.belowFloor, "too weak for a phase");
    const bool missing = field.hasMissing(Source::Difference);
    if (missing)
        add(Glyph::Fill, theme.missing, "not given");
    if (field.norms.nonFinite > (missing ? std::max(field.a.missingCount(), field.b.missingCount()) : 0)) {
        add(Glyph::Fill, theme.notANumber, "NaN");
        add(Glyph::Fill, theme.infinite, "infinite");
    }
}

} // namespace ffti
