#include "ui/plots/signal_raster.h"

#include "core/support/parallel.h"
#include "ui/plots/plot_cache.h"

#include <cmath>

namespace ffti {
namespace {

inline float largerOf(float first, float later) {
    return std::abs(later) > peakLead * std::abs(first) ? later : first;
}

template <typename T>
FFTI_VECTORISED void keepLarger(const T* cells, double scale, std::span<float> line) {
    const Index count = std::ssize(line);
#pragma omp simd
    for (Index i = 0; i < count; ++i)
        line[i] = largerOf(line[i], static_cast<float>(std::real(cells[i]) * scale));
}

/// The pixels of one row at a time.
class RowPainter {
public:
    RowPainter(const Layer& layer, const PixelRun& columns, double scale)
        : table_(coloursOf(layer.scale.map)), gain_(1 / (layer.scale.axis.range.span() * scale)),
          offset_(-layer.scale.axis.range.low / layer.scale.axis.range.span()),
          widest_((columns.count + columns.pixels - 1) / columns.pixels) {
        for (Index x = 0; x <= columns.pixels; ++x)
            edges_.push_back(static_cast<int>(columns.edge(x) - columns.first));
    }

    /// Every pixel takes as many cells as the widest, its last one over again, so that the loops have no branches.
    FFTI_VECTORISED void paint(const float* line, float* __restrict peaks, QRgb* __restrict pixels) const {
        const int* edges = edges_.data();
        const Index count = std::ssize(edges_) - 1;
#pragma omp simd
        for (Index x = 0; x < count; ++x)
            peaks[x] = line[edges[x]];
        for (int cell = 1; cell < widest_; ++cell) {
#pragma omp simd
            for (Index x = 0; x < count; ++x) {
                const int at = edges[x] + cell;
                const int last = edges[x + 1] - 1;
                peaks[x] = largerOf(peaks[x], line[at < last ? at : last]);
            }
        }
#pragma omp simd
        for (Index x = 0; x < count; ++x)
            pixels[x] = colourAt(table_, static_cast<float>(gain_ * peaks[x] + offset_));
    }

private:
    const ColourTable& table_;
    double gain_;
    double offset_;
    Index widest_;
    std::vector<int> edges_;
};

} // namespace

bool suitsSignalRaster(const Layer& layer, const PixelRun& rows, const PixelRun& columns) {
    constexpr Index mostCellsOfAPixel = 32;
    const Field& field = *layer.field;
    if (field.a.values != field.b.values || field.a.values.isComplex() || field.norms.nonFinite > 0)
        return false;
    if (field.grid.domain() != Domain::Signal || !layer.isSide() || layer.quantity != Quantity::Real)
        return false;
    return rows.count * columns.count <= mostCellsOfAPixel * rows.pixels * columns.pixels;
}

QImage signalRasterOf(const Layer& layer, const PixelRun& rows, const PixelRun& columns) {
    const Field& field = *layer.field;
    const Plane& plane = field.grid.plane();
    const Array cells =
        field.scene.cache->get(field.name + " cells", plane, [&] { return cellsOf(field.a.values, plane); });
    const double scale = scaleForFloats(field.norms.peak);
    const RowPainter painter(layer, columns, scale);
    QImage raster(static_cast<int>(columns.pixels), static_cast<int>(rows.pixels), QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(raster.bits());
    parallelFor(rows.pixels, 1 + elementGrain / columns.count, [&](Index begin, Index end) {
        std::vector<float> line(columns.count);
        std::vector<float> peaks(columns.pixels);
        for (Index y = begin; y < end; ++y) {
            std::ranges::fill(line, 0.0F);
            for (Index row = rows.edge(y); row < rows.edge(y + 1); ++row)
                cells.visit(
                    [&](auto all) { keepLarger(&all[row * plane.columns.length + columns.first], scale, line); });
            painter.paint(line.data(), peaks.data(), pixels + y * columns.pixels);
        }
    });
    return raster;
}

} // namespace ffti
