#include "ui/plots/wave_panel.h"

#include "core/signals/phasor.h"
#include "ui/plots/domain_fields.h"

namespace ffti {
namespace {

/// The wave along one axis.
struct Factor {
    /// From -length / 2 to length / 2.
    Index frequency;
    Index length;
    /// The samples that are drawn.
    Index shown;

    Factor(Index index, Index axisLength)
        : frequency(2 * index > axisLength ? index - axisLength : index), length(axisLength),
          shown(std::min(length, std::max<Index>(32, 8 * length / std::max<Index>(1, std::abs(frequency))))) {}

    Complex at(Index sample) const { return phasor(static_cast<double>(frequency), sample, length); }
    Range range() const { return {-0.5, static_cast<double>(shown) - 0.5}; }

    /// One value for each sample, or for each pixel if those are fewer.
    std::vector<Complex> sampled(int pixels) const {
        std::vector<Complex> values(std::min<Index>(shown, pixels));
        for (Index i = 0; i < std::ssize(values); ++i)
            values[i] = at(i * shown / std::ssize(values));
        return values;
    }
};

Content lineOf(const Factor& factor, Complex start, const Canvas& canvas, const Theme& theme) {
    Series cosine{Glyph::Line, theme.sideA, {}};
    Series sine{Glyph::DashedLine, theme.difference, {}};
    for (int pixel = 0; pixel <= canvas.pixels.width(); ++pixel) {
        const double n = factor.range().low + factor.range().span() * pixel / canvas.pixels.width();
        const Complex value = start * phasorOfTurns(static_cast<long double>(n) * factor.frequency / factor.length);
        cosine.points.emplace_back(n, value.real());
        sine.points.emplace_back(n, value.imag());
    }
    Series cosineSamples{Glyph::Dots, cosine.colour, {}};
    Series sineSamples{Glyph::Dots, sine.colour, {}};
    if (static_cast<double>(factor.shown) * 0.4 * canvas.em <= canvas.pixels.width())
        for (Index n = 0; n < factor.shown; ++n) {
            cosineSamples.points.emplace_back(n, (start * factor.at(n)).real());
            sineSamples.points.emplace_back(n, (start * factor.at(n)).imag());
        }
    return {.series = {sine, sineSamples, cosine, cosineSamples}};
}

Content heatmapOf(const Factor& rows, const Factor& columns, Complex start, const Canvas& canvas) {
    const std::vector<Complex> down = rows.sampled(canvas.pixels.height());
    const std::vector<Complex> across = columns.sampled(canvas.pixels.width());
    QImage raster(static_cast<int>(across.size()), static_cast<int>(down.size()), QImage::Format_RGB32);
    const ColourTable& table = coloursOf(ColourMap::Signed);
    for (int y = 0; y < raster.height(); ++y)
        std::ranges::transform(across, reinterpret_cast<QRgb*>(raster.scanLine(y)), [&](Complex value) {
            return colourAt(table, static_cast<float>(1 + (start * down[y] * value).real()) / 2);
        });
    return {raster, {-0.5, -0.5, columns.range().span(), rows.range().span()}};
}

} // namespace

Panel wavePanel(const Scene& scene, const Position& bin) {
    const Transform& transform = scene.transform();
    const Plane plane = Grid(transform, scene.view, Domain::Signal, transform.shape).plane();
    Axes axes{plane.rows.axis, plane.columns.axis};
    std::erase_if(axes, [&](int axis) { return axis < 0 || !transform.transforms(axis); });
    if (axes.empty())
        axes = {transform.halvedAxis()};

    // A grid that spans just those axes labels them as the signal's panel does.
    Transform spanned = transform;
    Complex start = 1;
    for (const int axis : allAxes(transform.rank()))
        if (std::ranges::count(axes, axis) == 0) {
            spanned.shape[axis] = 1;
            start *= transform.transforms(axis) ? Factor(bin[axis], transform.shape[axis]).at(plane.origin[axis]) : 1;
        }
    const Panel labelled = Grid(spanned, {.sampleRate = scene.view.sampleRate}, Domain::Signal, spanned.shape).panel();
    const Position shown = shownIndices(transform, scene.view, {Domain::Spectrum, bin});
    Panel panel{.id = "wave", .title = "Wave of bin " + positionText(shown), .x = labelled.x, .y = labelled.y};

    const Factor columns(bin[axes.back()], transform.shape[axes.back()]);
    panel.x.range = columns.range();
    if (axes.size() == 1) {
        panel.y = {"value", {-1.1, 1.1}};
        panel.content = [=, theme = scene.theme](const Canvas& canvas) {
            return lineOf(columns, start, canvas, theme);
        };
        return panel;
    }
    const Factor rows(bin[axes.front()], transform.shape[axes.front()]);
    panel.y.range = rows.range();
    const double ratio = panel.x.range.span() / panel.y.range.span();
    panel.squareCells = scene.view.aspect != Aspect::Fill && ratio >= 0.25 && ratio <= 4;
    panel.colourBar = ColourBar{ColourMap::Signed, {"cosine", {-1, 1}}};
    panel.content = [=](const Canvas& canvas) { return heatmapOf(rows, columns, start, canvas); };
    return panel;
}

} // namespace ffti
