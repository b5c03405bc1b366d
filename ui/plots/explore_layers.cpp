#include "ui/plots/explore_layers.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/layer.h"

namespace ffti {
namespace {

/// The line, zoomed so that it covers that range of its own coordinates.
FieldPtr zoomedTo(const Field& line, Range range) {
    const PlaneAxis axis = line.grid.plane().columns;
    const auto length = static_cast<double>(axis.length);
    // A cell further each way, so that the line reaches the plot's edges.
    const double first = std::max(0.0, range.low - static_cast<double>(axis.firstCoordinate) - 0.5);
    ViewState view = line.scene.view;
    view.zoomOf(line.grid.domain()) = clampedZoom({first / length, 0, (range.span() + 2) / length, 1});
    Field zoomed = line;
    zoomed.grid = Grid(line.scene.transform(), view, line.grid.domain(), line.grid.shape());
    return std::make_shared<const Field>(std::move(zoomed));
}

/// What is left shows through faintly, so that a brush can find it again.
QRgb greyed(QRgb colour, double gain, int grey) {
    const int ghost = (qGray(colour) + 2 * grey) / 3;
    const auto weight = static_cast<int>(256 * gain);
    const auto mixed = [&](int channel) { return (channel * weight + ghost * (256 - weight)) / 256; };
    return qRgb(mixed(qRed(colour)), mixed(qGreen(colour)), mixed(qBlue(colour)));
}

/// Each pixel goes by the cell in its middle.
std::vector<Index> middleCells(const PlaneAxis& axis, const PixelRun& run) {
    std::vector<Index> cells(run.pixels);
    for (Index pixel = 0; pixel < run.pixels; ++pixel)
        cells[pixel] = axis.indexAt((run.edge(pixel) + run.edge(pixel + 1) - 1) / 2);
    return cells;
}

/// Makes the pixels that a stroke passed through go by its own bins, which may be fewer than a pixel holds.
void followStrokes(std::vector<double>& gains, const Field& field, const SpectralMask& mask, const PixelRun& rows,
                   const PixelRun& columns) {
    const Plane& plane = field.grid.plane();
    const auto follow = [&](const Position& bin) {
        if (!contains(field.grid.shape(), bin) || !plane.contains(bin))
            return;
        const Index row = plane.rows.placeOf(bin[plane.rows.axis]) - rows.first;
        const Index column = plane.columns.placeOf(bin[plane.columns.axis]) - columns.first;
        if (row >= 0 && row < rows.count && column >= 0 && column < columns.count)
            gains[row * rows.pixels / rows.count * columns.pixels + column * columns.pixels / columns.count] =
                mask.gainAt(bin);
    };
    const Transform& transform = field.scene.transform();
    for (const SpectralStep& step : field.scene.comparison->experiment.steps) {
        const auto* brush = std::get_if<Brush>(&step);
        if (brush == nullptr)
            continue;
        for (const BrushStroke& stroke : brush->strokes)
            for (Position bin : stroke.path) {
                std::ranges::transform(bin, transform.shape, bin.begin(), wrapped);
                follow(bin);
                follow(conjugatePartner(bin, transform));
            }
    }
}

void greyRaster(Content& content, const Field& field, const SpectralMask& mask, const Canvas& canvas) {
    const Plane& plane = field.grid.plane();
    const PixelRun rows = field.grid.visibleRows(canvas);
    const PixelRun columns = field.grid.visibleColumns(canvas);
    std::vector<double> gains = mask.gainsOn(plane, middleCells(plane.rows, rows), middleCells(plane.columns, columns));
    followStrokes(gains, field, mask, rows, columns);

    const int grey = qGray(field.scene.theme.belowFloor.rgb());
    auto* pixels = reinterpret_cast<QRgb*>(content.raster.bits());
    for (std::size_t i = 0; i < gains.size(); ++i)
        if (gains[i] < 1)
            pixels[i] = greyed(pixels[i], gains[i], grey);
    for (Label& label : content.labels)
        label.colour = inkOn(content.raster.pixel((label.area.topLeft() - content.rasterArea.topLeft()).toPoint()));
}

} // namespace

void addLineBehind(Panel& panel, const FieldPtr& line, Quantity quantity, const ColourBar& scale, const QColor& colour,
                   std::optional<double> pinStretch) {
    const double stretch = pinStretch.value_or(1);
    const Layer layer{zoomedTo(*line, {panel.x.range.low / stretch, panel.x.range.high / stretch}), Source::A, quantity,
                      scale};
    panel.content = [over = std::move(panel.content), layer, colour, stretch, pinStretch,
                     shown = panel.y.range](const Canvas& canvas) {
        Content content = over(canvas);
        for (Series series : lineOf(layer, canvas, shown).series) {
            if (series.colour != layer.theme().sideA)
                continue;
            series.colour = colour;
            for (QPointF& point : series.points)
                point.rx() *= stretch;
            if (series.glyph == Glyph::Stems && pinStretch) {
                content.series.insert(content.series.begin(), {Glyph::Line, colour, series.points});
                series.glyph = Glyph::Dots;
            }
            content.series.insert(content.series.begin(), std::move(series));
        }
        return content;
    };
}

void addWaveBehind(Panel& panel, const std::vector<Complex>& wave, Index factor, Quantity quantity,
                   const QColor& colour) {
    Series line{Glyph::Line, colour, {}};
    for (const Complex value : wave)
        line.points.emplace_back(static_cast<double>(line.points.size()) / static_cast<double>(factor),
                                 quantity == Quantity::Real ? value.real() : value.imag());
    // The samples may all miss its crests.
    for (const QPointF point : line.points)
        if (std::isfinite(1e3 * point.y()))
            panel.y.range = {std::min(panel.y.range.low, 1.05 * point.y()),
                             std::max(panel.y.range.high, 1.05 * point.y())};
    panel.content = [over = std::move(panel.content), line = std::move(line)](const Canvas& canvas) {
        Content content = over(canvas);
        if (std::ranges::count(content.series, Glyph::Stems, &Series::glyph) > 0)
            content.series.insert(content.series.begin(), line);
        return content;
    };
}

void greyWhatIsRemoved(Panel& panel, const Exploration& exploration) {
    panel.content = [under = std::move(panel.content), field = exploration.spectrum,
                     mask = exploration.mask](const Canvas& canvas) {
        Content content = under(canvas);
        greyRaster(content, *field, *mask, canvas);
        return content;
    };
}

} // namespace ffti
