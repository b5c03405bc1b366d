#include "ui/export/rearrange.h"

#include <algorithm>

namespace ffti {
namespace {

bool isSame(const Axis& a, const Axis& b) {
    return a.label == b.label && a.range == b.range;
}

const Panel* panelAt(const Figure& figure, int row, int column) {
    const auto found = std::ranges::find_if(
        figure.panels, [&](const Panel& panel) { return panel.row == row && panel.column == column; });
    return found == figure.panels.end() ? nullptr : &*found;
}

} // namespace

void addLetters(Figure& figure) {
    std::ranges::stable_sort(figure.panels, {}, [](const Panel& panel) { return std::pair(panel.row, panel.column); });
    for (char letter = 'a'; Panel & panel : figure.panels) {
        panel.title = QString("(%1) %2").arg(QChar(letter++), panel.showsTitle ? panel.title : "").trimmed();
        panel.showsTitle = true;
    }
}

void makeUpright(Figure& figure) {
    const QSize grid = figure.gridSize();
    if (grid.width() <= grid.height() || !figure.rowWeights.empty())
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
    const QSize grid = figure.gridSize();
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
