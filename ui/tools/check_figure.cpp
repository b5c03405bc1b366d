#include "ui/figure/coordinates.h"
#include "ui/tools/tool_figure.h"

#include <cmath>

namespace ffti {
namespace {

/// A cell reaches halfway to its neighbours, so a sampled map has no holes.
Range reachOf(const std::vector<Index>& tried, std::size_t i) {
    const Index before = i > 0 ? tried[i - 1] : tried[i] - 1;
    const Index after = i + 1 < tried.size() ? tried[i + 1] : tried[i] + 1;
    return {static_cast<double>(before + tried[i]) / 2, static_cast<double>(tried[i] + after) / 2};
}

Axis indexAxis(const std::vector<Index>& tried, BasisFamily family, int axis) {
    return {.label = QString(family == BasisFamily::Wave ? "Frequency along axis %1 (bins)"
                                                         : "Position along axis %1 (samples)")
                         .arg(axis),
            .range = {-0.5, static_cast<double>(tried.back()) + 0.5},
            .ticks = Axis::Ticks::Whole};
}

struct Cell {
    QRectF area;
    double error;
};

/// The cells come in rising order of error and take a pixel at least, so the worst shows however many there are.
QImage rasterOf(const std::vector<Cell>& cells, const QRectF& whole, const Axis& scale, QSize pixels) {
    QImage raster(pixels.expandedTo({1, 1}), QImage::Format_RGB32);
    const auto covered = [](double low, double high, int count) {
        const int first = std::min(static_cast<int>(low * count), count - 1);
        return std::pair(first, std::clamp(static_cast<int>(std::ceil(high * count)), first + 1, count));
    };
    for (const auto& [area, error] : cells) {
        const QRectF place = area.translated(-whole.topLeft());
        const auto [left, right] = covered(place.left() / whole.width(), place.right() / whole.width(), raster.width());
        const auto [top, bottom] =
            covered(place.top() / whole.height(), place.bottom() / whole.height(), raster.height());
        const auto level = static_cast<float>(fractionAlong(scale, placedOn(scale, error)));
        for (int y = top; y < bottom; ++y)
            std::fill_n(reinterpret_cast<QRgb*>(raster.scanLine(y)) + left, right - left,
                        colourAt(coloursOf(ColourMap::Error), level));
    }
    return raster;
}

void drawMap(Panel& panel, std::vector<ToolFigure::Target>& targets, const BasisCheck& check, const BasisMap& map,
             const Axis& scale, const Theme& theme) {
    std::vector<Cell> cells;
    Regions misses{Glyph::Outline, theme.alarm};
    for (std::size_t cell = 0; cell < map.worstCases.size(); ++cell) {
        const Range x = reachOf(map.columns, cell % map.columns.size());
        const Range y = reachOf(map.rows, cell / map.columns.size());
        const QRectF area(x.low, y.low, x.span(), y.span());
        const MeasuredError& measured = check.cases[map.worstCases[cell]].measured;
        cells.push_back({area, measured.error});
        targets.push_back({static_cast<std::size_t>(panel.column), area, map.worstCases[cell]});
        if (measured.departs())
            misses.areas.push_back(area);
    }
    std::ranges::sort(cells, {}, &Cell::error);
    panel.y.downwards = true;
    panel.colourBar = {ColourMap::Error, scale, check.worst().measured.tolerance};
    panel.showsColourBar = panel.column == 1;
    const QRectF whole(panel.x.range.low, panel.y.range.low, panel.x.range.span(), panel.y.range.span());
    panel.content = [cells = std::move(cells), misses = std::move(misses), whole, scale](const Canvas& canvas) {
        return Content{rasterOf(cells, whole, scale, canvas.pixels), whole, {misses}};
    };
}

void drawLine(Panel& panel, std::vector<ToolFigure::Target>& targets, const BasisCheck& check, const BasisMap& map,
              const Theme& theme) {
    const double tolerance = check.worst().measured.tolerance;
    Series allowed{Glyph::DashedLine, theme.frame, {{panel.x.range.low, tolerance}, {panel.x.range.high, tolerance}}};
    Series errors{Glyph::Dots, theme.sideA};
    Series misses{Glyph::Ring, theme.alarm};
    for (const std::size_t index : map.worstCases) {
        const BasisCase& worst = check.cases[index];
        const QPointF point(static_cast<double>(worst.at.back()), placedOn(panel.y, worst.measured.error));
        errors.points.push_back(point);
        targets.push_back({static_cast<std::size_t>(panel.column), {point, QSizeF(0, 0)}, index});
        if (worst.measured.departs())
            misses.points.push_back(point);
    }
    panel.content = [content = Content{.series = {allowed, errors, misses}}](const Canvas&) { return content; };
}

} // namespace

ToolFigure checkFigure(const BasisCheck& check, const Theme& theme) {
    const int rank = check.transform.rank();
    const MeasuredError& worst = check.worst().measured;
    // Set by the tolerance rather than by the errors alone, so that rounding noise looks quiet.
    Axis scale = decadesAround({worst.tolerance * 3, worst.error}, "Relative L2 error");
    scale.range.low = worst.tolerance / 40;
    ToolFigure result;
    Figure& figure = result.figure;
    for (const BasisFamily family : {BasisFamily::Wave, BasisFamily::Impulse}) {
        const BasisMap map = mapOf(check, family);
        const bool wave = family == BasisFamily::Wave;
        Panel panel{.id = wave ? "waves" : "impulses",
                    .title = QString(wave ? "Cosines and sines" : "Impulses") +
                             (rank == 3 ? ", the worst along axis 0" : ""),
                    .column = wave ? 0 : 1,
                    .x = indexAxis(map.columns, family, rank - 1),
                    .y = rank == 1 ? scale : indexAxis(map.rows, family, rank - 2)};
        if (rank == 1)
            drawLine(panel, result.targets, check, map, theme);
        else
            drawMap(panel, result.targets, check, map, scale, theme);
        figure.panels.push_back(std::move(panel));
    }
    figure.title = QString::fromStdString("Basis check of " + check.transform.describe());
    figure.legend = {{rank == 1 ? Glyph::DashedLine : Glyph::Pointer, rank == 1 ? theme.frame : theme.highlight,
                      "what rounding allows"}};
    if (check.failures() > 0)
        figure.legend.push_back({rank == 1 ? Glyph::Ring : Glyph::Outline, theme.alarm, "misses its closed form"});
    figure.caption = QString::fromStdString(
        fmt::format("{} Smaller errors, and 0, are at the scale's low end. {}.", check.summary(), check.detail));
    return result;
}

} // namespace ffti
