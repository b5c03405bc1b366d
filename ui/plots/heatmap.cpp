#include "ui/plots/layer.h"

#include "core/analysis/envelope.h"
#include "core/support/parallel.h"
#include "ui/figure/text.h"
#include "ui/plots/peak_reader.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/rms_pyramid.h"
#include "ui/plots/signal_raster.h"

#include <cmath>

namespace ffti {
namespace {

/// Where a mean can stand for the cells: not for a phase or a signed value, and never for a difference.
bool takesRms(const Layer& layer) {
    const bool isUnsigned =
        layer.quantity == Quantity::Magnitude || (layer.quantity == Quantity::Real && layer.scale.axis.range.low >= 0);
    return layer.field->scene.view.reduction == Reduction::Rms && layer.isSide() && isUnsigned && !layer.scale.mark;
}

/// In the form of peaks, so that a PeakReader takes them.
PeakGrid rmsOf(const Field& field, const PixelRun& rows, const PixelRun& columns) {
    const auto reduce = [&](const std::string& side, const Array& values) {
        const auto pyramid = field.scene.cache->get(field.name + " rms " + side, field.grid.plane(), [&] {
            return std::make_shared<const RmsPyramid>(values, field.grid.plane(), field.pyramid()->valueScale());
        });
        return pyramid->reduce(rows, columns);
    };
    return field.scene.cache->get(field.name + " rms", std::tuple(field.grid.plane(), rows, columns), [&] {
        const std::vector<float> a = reduce("a", field.a.values);
        const std::vector<float> b = field.a.values == field.b.values ? a : reduce("b", field.b.values);
        PeakGrid grid{columns.pixels, rows.pixels, std::make_shared<Peak[]>(a.size()), {}};
        for (Index i = 0; i < std::ssize(a); ++i)
            grid.values[i] = {a[i], 0, b[i], 0, std::max(a[i] * a[i], b[i] * b[i])};
        return grid;
    });
}

/// The scale up to the strongest pixel of either side, which as a mean lies well under the strongest cell.
Range upToStrongestMean(const Layer& layer, const PeakGrid& means) {
    const Axis& axis = layer.scale.axis;
    float square = 0;
    for (const Peak& mean : std::span(means.values.get(), means.width * means.height))
        square = std::isfinite(mean.key) ? std::max(square, mean.key) : square;
    const double strongest = std::sqrt(square) / layer.field->pyramid()->valueScale();
    const double high = axis.levels ? std::ceil(layer.field->decibelsOf(strongest)) : strongest;
    return {axis.range.low, high > axis.range.low ? std::min(high, axis.range.high) : axis.range.high};
}

/// The largest of many cells of noise is much the same everywhere, so a scale that suits the cells would show one
/// colour. This one starts at the weakest pixels of either side.
Range levelsDrawn(const Layer& layer, const PeakGrid& peaks) {
    constexpr Index samples = 4096;
    constexpr double leastDepth = 4;
    const Range whole = layer.scale.axis.range;
    const Index count = peaks.width * peaks.height;
    std::vector<float> squares;
    for (Index i = 0; i < count; i += samplingStep(count, samples))
        if (const Peak& peak = peaks.values[i]; std::isfinite(peak.key))
            squares.push_back(std::min(peak.firstRe * peak.firstRe + peak.firstIm * peak.firstIm,
                                       peak.secondRe * peak.secondRe + peak.secondIm * peak.secondIm));
    std::erase_if(squares, [](float square) { return std::isnan(square); });
    if (squares.empty())
        return whole;
    const auto weak = squares.begin() + std::ssize(squares) / 100;
    std::ranges::nth_element(squares, weak);
    const double low = layer.field->decibelsOf(std::sqrt(*weak) / layer.field->pyramid()->valueScale());
    // In steps, so that the colours hold still during a drag, and one step lower, so that the weakest aren't clipped.
    return {std::max(whole.low, std::min(std::floor(low) - 1, whole.high - leastDepth)), whole.high};
}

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

/// Most frames change only some of the panels.
QImage cachedRaster(const Layer& layer, const PixelRun& rows, const PixelRun& columns,
                    const std::function<QImage()>& make) {
    const Field& field = *layer.field;
    const std::string slot =
        fmt::format("{} raster {} {}", field.name, static_cast<int>(layer.source), static_cast<int>(layer.quantity));
    const std::tuple key(field.grid.plane(), rows, columns, takesRms(layer), layer.scale.axis.range, layer.scale.map,
                         field.scene.view.decibels, field.reference, layer.theme().dark);
    return field.scene.cache->get(slot, key, make);
}

void addRaster(Content& content, Layer layer, const PixelRun& rows, const PixelRun& columns) {
    const Field& field = *layer.field;
    const bool showsMeans = content.isReduced && takesRms(layer);
    if (!showsMeans && suitsSignalRaster(layer, rows, columns)) {
        content.raster = cachedRaster(layer, rows, columns, [&] { return signalRasterOf(layer, rows, columns); });
        return;
    }
    const PeakGrid peaks = showsMeans ? rmsOf(field, rows, columns) : field.peaks(rows, columns);
    const bool hasOwnLimits = field.scene.view.colourLimits || layer.scale.mark;
    if (showsMeans && layer.quantity == Quantity::Magnitude && !hasOwnLimits)
        content.colourRange = layer.scale.axis.range = upToStrongestMean(layer, peaks);
    if (content.isReduced && layer.isSide() && layer.scale.axis.levels && !hasOwnLimits)
        content.colourRange = layer.scale.axis.range = levelsDrawn(layer, peaks);
    content.raster = cachedRaster(layer, rows, columns, [&] { return rasterOf(layer, peaks); });
}

QString cellText(const Layer& layer, const Position& cell) {
    const Field& field = *layer.field;
    const double value = shownValue(field, layer.source, layer.quantity, cell);
    if (std::isnan(value))
        return field.hasMissing(layer.source) ? "…" : "NaN";
    if (std::isinf(value))
        return value > 0 ? "∞" : "−∞";
    if (value == 0)
        return "0";
    const Axis& axis = layer.scale.axis;
    if (layer.source == Source::Difference) {
        // The digits of rounding noise would crowd out every panel's numbers. The readout has them.
        const bool isNoise = std::abs(field.a.values.at(cell) - field.b.values.at(cell)) <= field.noiseFloor;
        return isNoise && !axis.levels ? "≈0" : shortNumber(value, 2);
    }
    const bool isValue = layer.isSide() && layer.quantity != Quantity::Phase && !axis.levels;
    return std::abs(value) <= (isValue ? field.noiseFloor : 1e-4) ? "≈0" : shortNumber(value, 3);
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

} // namespace

QString reducedLabelOf(const Layer& layer) {
    QString label = layer.scale.axis.label;
    if (label.startsWith("magnitude"))
        return label.replace("magnitude", takesRms(layer) ? "RMS" : "peak");
    return takesRms(layer) ? "RMS " + label : QString();
}

Content heatmapOf(const Layer& layer, const Canvas& canvas) {
    const Field& field = *layer.field;
    // Wide marks let a lone bin be seen, but would make a photograph blocky.
    const bool isPicture =
        field.grid.domain() == Domain::Signal && field.a.values == field.b.values && layer.scale.map == ColourMap::Grey;
    const Marks marks = isPicture ? Marks::OnePixel : Marks::Wide;
    const PixelRun rows = field.grid.visibleRows(canvas, marks);
    const PixelRun columns = field.grid.visibleColumns(canvas, marks);
    const bool isReduced = rows.pixels < rows.count || columns.pixels < columns.count;
    Content content{
        .rasterArea = field.grid.rasterArea(rows, columns), .isReduced = isReduced, .valuesOf = field.grid.domain()};
    addRaster(content, layer, rows, columns);
    if (static_cast<double>(columns.count) * 1.9 * canvas.em <= canvas.pixels.width() &&
        static_cast<double>(rows.count) * 0.8 * canvas.em <= canvas.pixels.height())
        content.labels = cellLabels(layer, content.raster, rows, columns);
    return content;
}

} // namespace ffti
