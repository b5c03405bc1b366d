#include "ui/plots/layer.h"

#include "core/analysis/envelope.h"
#include "ui/figure/coordinates.h"
#include "ui/plots/peak_reader.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/scales.h"

namespace ffti {
namespace {

/// A long line keeps the extents of blocks of this many cells, so that a frame needn't read every cell.
constexpr Index blockLength = 64;

std::vector<Extent> extentsOfPhases(const Layer& layer, const PixelRun& run) {
    const Field& field = *layer.field;
    const PlaneAxis& axis = field.grid.plane().columns;
    if (layer.source == Source::Difference)
        return phaseEnvelopeOf(field.a.values, field.b.values, field.noiseFloor, axis, run);
    if (layer.source == Source::Ratio)
        return phaseEnvelopeOf(field.b.values, field.a.values, field.noiseFloor, axis, run);
    return phaseEnvelopeOf(field.dataOf(layer.source).values, {}, field.noiseFloor, axis, run);
}

std::vector<Extent> extentsOfCells(const Layer& layer, const PixelRun& run) {
    const Field& field = *layer.field;
    if (layer.quantity == Quantity::Phase)
        return extentsOfPhases(layer, run);
    if (layer.source == Source::Ratio)
        return ratioEnvelopeOf(field.b.values, field.a.values, field.noiseFloor, field.grid.plane().columns, run);
    Part part = layer.quantity == Quantity::Real ? Part::Real : Part::Imaginary;
    if (layer.quantity == Quantity::Magnitude)
        part = Part::Magnitude;
    if (layer.source == Source::Difference)
        return envelopeOf(field.a.values, field.b.values, part, field.grid.plane().columns, run);
    return envelopeOf(field.dataOf(layer.source).values, {}, part, field.grid.plane().columns, run);
}

std::shared_ptr<const std::vector<Extent>> extentsOfBlocks(const Layer& layer) {
    const Field& field = *layer.field;
    const std::string slot =
        fmt::format("{} extents {} {}", field.name, static_cast<int>(layer.source), static_cast<int>(layer.quantity));
    return field.scene.cache->get(slot, field.grid.plane(), [&] {
        const Index length = field.grid.plane().columns.length;
        const Index whole = length / blockLength * blockLength;
        std::vector<Extent> blocks = extentsOfCells(layer, {0, whole, whole / blockLength});
        if (whole < length)
            blocks.push_back(extentsOfCells(layer, {whole, length - whole, 1}).front());
        return std::make_shared<const std::vector<Extent>>(std::move(blocks));
    });
}

/// Empty where a pixel's peak says all: for one cell, and for the size of an error.
std::vector<Extent> extentsOf(const Layer& layer, const PixelRun& run) {
    const bool isError = layer.source == Source::Difference || layer.scale.mark;
    if (run.pixels == run.count || (layer.quantity == Quantity::Magnitude && isError))
        return {};
    if (run.count < 2 * blockLength * run.pixels)
        return extentsOfCells(layer, run);
    const auto blocks = extentsOfBlocks(layer);
    std::vector<Extent> extents;
    for (Index pixel = 0; pixel < run.pixels; ++pixel) {
        const Index first = run.edge(pixel) / blockLength;
        const Index end = (run.edge(pixel + 1) + (pixel + 1 == run.pixels ? blockLength - 1 : 0)) / blockLength;
        Extent& extent = extents.emplace_back((*blocks)[first]);
        for (const Extent& block : std::span(*blocks).subspan(first, end - first))
            extent = {std::min(extent.low, block.low), std::max(extent.high, block.high)};
    }
    return extents;
}

QColor colourOf(Source source, const Theme& theme) {
    if (source == Source::A)
        return theme.sideA;
    return source == Source::B ? theme.sideB : theme.difference;
}

class LineBuilder {
public:
    LineBuilder(const Layer& layer, bool hasStems, Range shown)
        : layer_(layer), shown_(shown),
          hasStems_(hasStems), data_{hasStems ? Glyph::Stems : Glyph::Line, colourOf(layer.source, layer.theme()), {}},
          isolated_{Glyph::Dots, data_.colour, {}}, greyed_{hasStems ? Glyph::Dots : Glyph::Line,
                                                            layer.theme().belowFloor,
                                                            {}},
          nan_{Glyph::Fill, layer.nanColour(), {}}, infinite_{Glyph::Fill, layer.theme().infinite, {}} {
        // A stem would make a ratio of 1 look like something.
        if (hasStems && layer.scale.axis.isLogarithmic())
            data_.glyph = Glyph::Dots;
    }

    void add(const PixelRun& run) {
        const Field& field = *layer_.field;
        const Axis& axis = layer_.scale.axis;
        std::vector<float> fractions(run.pixels);
        PeakReader(field, layer_.source, layer_.quantity, axis).read(field.peaks({}, run), 0, fractions);
        const std::vector<Extent> extents = extentsOf(layer_, run);
        const auto hasValue = [&](Index i) { return i >= 0 && i < run.pixels && fractions[i] >= 0; };
        const double step = static_cast<double>(run.count) / static_cast<double>(run.pixels);
        const double start = static_cast<double>(field.grid.plane().columns.firstCoordinate + run.first) - 0.5;
        for (Index i = 0; i < run.pixels; ++i) {
            const double x = start + (static_cast<double>(i) + 0.5) * step;
            const float fraction = fractions[i];
            const QPointF point(x, hasValue(i) ? coordinateAlong(axis, fraction) : qQNaN());
            const bool hasExtent = !extents.empty() && extents[i].low <= extents[i].high;
            if (hasExtent)
                addExtent(x, extents[i]);
            else
                data_.points.push_back(point);
            if (!hasStems_ && run.pixels > 1 && hasValue(i) && !hasValue(i - 1) && !hasValue(i + 1))
                isolated_.points.push_back(point);
            const bool isGrey = fraction == PeakReader::belowFloor && !hasExtent;
            greyed_.points.emplace_back(x, isGrey ? coordinateAlong(axis, 0.5) : qQNaN());
            const QRectF column(x - step / 2, shown_.low, step, shown_.span());
            if (fraction == PeakReader::notANumber)
                nan_.areas.push_back(column);
            if (fraction == PeakReader::infinite)
                infinite_.areas.push_back(column);
        }
    }

    Content content() const { return {.regions = {nan_, infinite_}, .series = {greyed_, data_, isolated_}}; }

private:
    void addExtent(double x, Extent extent) {
        const bool inDecibels = layer_.quantity == Quantity::Magnitude && layer_.field->scene.view.decibels;
        if (inDecibels && layer_.source == Source::Ratio)
            extent = {toDecibels(extent.low), toDecibels(extent.high)};
        else if (inDecibels)
            extent = {layer_.field->decibelsOf(extent.low), layer_.field->decibelsOf(extent.high)};
        // The nearer end comes first, so that the line from the last pixel doesn't cross this one's span.
        const double last = data_.points.empty() ? extent.low : data_.points.back().y();
        const bool startsHigh = std::abs(last - extent.high) < std::abs(last - extent.low);
        for (const double y : {startsHigh ? extent.high : extent.low, startsHigh ? extent.low : extent.high})
            data_.points.emplace_back(x, std::clamp(y, shown_.low, shown_.high));
    }

    const Layer& layer_;
    Range shown_;
    bool hasStems_;
    Series data_;
    Series isolated_;
    Series greyed_;
    Regions nan_;
    Regions infinite_;
};

} // namespace

Content lineOf(const Layer& layer, const Canvas& canvas, Range shown) {
    const Grid& grid = layer.field->grid;
    const std::vector<PixelRun> runs = grid.visibleRuns(canvas);
    const PixelRun whole = grid.visibleColumns(canvas);
    // On a logarithmic axis the last cells lie closest, by about the number of octaves.
    const auto crowding = static_cast<double>(whole.count * std::ssize(runs));
    LineBuilder line(layer, crowding * 0.3 * canvas.em <= canvas.pixels.width(), shown);
    for (const PixelRun& run : runs)
        line.add(run);
    Content content = line.content();
    if (const auto mark = layer.scale.mark) {
        const QRectF area = grid.rasterArea({}, whole);
        content.series.push_back(
            {Glyph::DashedLine, layer.theme().highlight, {{area.left(), *mark}, {area.right(), *mark}}});
    }
    return content;
}

} // namespace ffti
