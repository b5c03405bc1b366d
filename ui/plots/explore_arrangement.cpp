#include "ui/plots/explore_arrangement.h"

#include <algorithm>
#include <numeric>

namespace ffti {
namespace {

/// About what text takes, in font sizes: beside each column, around each row, and under them all.
constexpr double besideAColumn = 8;
constexpr double aroundARow = 5;
constexpr double underTheRows = 3.5;

struct PictureSizes {
    std::vector<double> columnWidths;
    /// The harmonic mean, in which the smallest pictures count most.
    double meanHeight = 0;
};

/// Whatever the zoom, so that zooming moves no panel.
double wholeAspectOf(const Panel& panel) {
    return panel.extent ? panel.extent->width() / panel.extent->height() : panel.x.range.span() / panel.y.range.span();
}

PictureSizes pictureSizesIn(QSizeF room, const Figure& figure) {
    const QSize grid = figure.gridSize();
    const double rowHeight = (room.height() - underTheRows) / grid.height();
    double width = room.width() - besideAColumn * grid.width();
    if (rowHeight <= aroundARow || width <= 0)
        return {};
    const auto cellHeightOf = [&](const Panel& panel) { return rowHeight * panel.rowSpan - aroundARow; };
    std::vector<double> heights(grid.width());
    std::vector<double> aspects(grid.width());
    for (const Panel& panel : figure.panels) {
        heights[panel.column] = std::max(heights[panel.column], cellHeightOf(panel));
        aspects[panel.column] = std::max(aspects[panel.column], wholeAspectOf(panel));
    }

    // A column that its rows keep low leaves its share of the width to the others.
    std::vector<int> lowestFirst(grid.width());
    std::iota(lowestFirst.begin(), lowestFirst.end(), 0);
    std::ranges::sort(lowestFirst, {}, [&](int column) { return heights[column]; });
    PictureSizes sizes{std::vector<double>(grid.width())};
    double aspectsLeft = std::reduce(aspects.begin(), aspects.end());
    for (const int column : lowestFirst) {
        heights[column] = std::min(heights[column], width / aspectsLeft);
        sizes.columnWidths[column] = heights[column] * aspects[column];
        width -= sizes.columnWidths[column];
        aspectsLeft -= aspects[column];
    }
    double reciprocals = 0;
    for (const Panel& panel : figure.panels)
        reciprocals += 1 / std::min(heights[panel.column], cellHeightOf(panel));
    sizes.meanHeight = static_cast<double>(figure.panels.size()) / reciprocals;
    return sizes;
}

/// Down each column in turn.
Figure inRows(int rows, Figure figure) {
    for (int place = 0; Panel & panel : figure.panels) {
        panel.row = place % rows;
        panel.column = place / rows;
        panel.rowSpan = 1;
        panel.y.labelled |= rows > 1;
        ++place;
    }
    figure.panels.back().rowSpan = rows - figure.panels.back().row;
    return figure;
}

} // namespace

Figure arrangedFor(QSizeF room, const Figure& figure) {
    // The sizes are estimates, so the figure's own order gives way only for a clear gain.
    constexpr double clearGain = 1.03;
    if (!std::ranges::all_of(figure.panels, &Panel::squareCells))
        return figure;
    Figure best = figure;
    double heightToBeat = clearGain * pictureSizesIn(room, figure).meanHeight;
    for (int rows = 1; rows <= std::ssize(figure.panels); ++rows) {
        Figure tried = inRows(rows, figure);
        const PictureSizes sizes = pictureSizesIn(room, tried);
        if (sizes.meanHeight <= heightToBeat)
            continue;
        heightToBeat = sizes.meanHeight;
        best = std::move(tried);
        best.columnWeights = sizes.columnWidths;
    }
    return best;
}

} // namespace ffti
