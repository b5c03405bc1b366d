#include "ui/export/rearrange.h"

#include <algorithm>
#include <span>

namespace ffti {
namespace {

/// Columns, then rows.
QSize gridSize(const Figure& figure) {
    QSize size(1, 1);
    for (const Panel& panel : figure.panels)
        size = size.expandedTo({panel.column + panel.columnSpan, panel.row + panel.rowSpan});
    return size;
}

bool uses(const Content& content, const QColor& colour) {
    const auto isDrawn = [](QPointF point) { return !qIsNaN(point.y()); };
    const std::span pixels(reinterpret_cast<const QRgb*>(content.raster.constBits()),
                           content.raster.sizeInBytes() / sizeof(QRgb));
    return std::ranges::any_of(
               content.regions,
               [&](const Regions& regions) { return regions.colour == colour && !regions.areas.empty(); }) ||
           std::ranges::any_of(content.series,
                               [&](const Series& series) {
                                   return series.colour == colour && std::ranges::any_of(series.points, isDrawn);
                               }) ||
           std::ranges::count(content.arrows, colour, &Arrow::colour) > 0 ||
           std::ranges::count(pixels, colour.rgb()) > 0;
}

bool isSame(const Axis& a, const Axis& b) {
    return a.label == b.label && a.range == b.range;
}

const Panel* panelAt(const Figure& figure, int row, int column) {
    const auto found = std::ranges::find_if(
        figure.panels, [&](const Panel& panel) { return panel.row == row && panel.column == column; });
    return found == figure.panels.end() ? nullptr : &*found;
}

} // namespace

Figure panelAlone(const Figure& figure, const QString& panelId, const Canvas& canvas) {
    Figure alone = figure.only(panelId);
    const Panel& panel = alone.panels.front();
    const Content content = panel.content ? panel.content(canvas) : Content{};
    std::erase_if(alone.legend, [&](const LegendEntry& entry) {
        return entry.glyph == Glyph::Pointer ? !panel.colourBar || !panel.colourBar->mark
                                             : !uses(content, entry.colour);
    });
    return alone;
}

void makeUpright(Figure& figure) {
    if (const QSize grid = gridSize(figure); grid.width() <= grid.height() || !figure.rowWeights.empty())
        return;
    std::swap(figure.rowWeights, figure.columnWeights);
    for (Panel& panel : figure.panels) {
        std::swap(panel.row, panel.column);
        std::swap(panel.rowSpan, panel.columnSpan);
    }
    for (Panel& panel : figure.panels) {
        const Panel* below = panelAt(figure, panel.row + panel.rowSpan, panel.column);
        const Panel* left = panelAt(figure, panel.row, panel.column - 1);
        panel.x.labelled = below == nullptr || below->columnSpan != panel.columnSpan || !isSame(below->x, panel.x);
        panel.y.labelled = left == nullptr || left->rowSpan != panel.rowSpan || !isSame(left->y, panel.y);
        panel.showsTitle = panel.showsColourBar = true;
    }
}

void prependPanel(Figure& figure, Panel panel, bool upright) {
    const QSize grid = gridSize(figure);
    panel.row = panel.column = 0;
    panel.rowSpan = upright ? 1 : grid.height();
    panel.columnSpan = upright ? grid.width() : 1;
    for (Panel& other : figure.panels)
        ++(upright ? other.row : other.column);
    auto& weights = upright ? figure.rowWeights : figure.columnWeights;
    weights.insert(weights.begin(), 1);
    figure.panels.push_back(std::move(panel));
}

} // namespace ffti
