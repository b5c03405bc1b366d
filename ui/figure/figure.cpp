#include "ui/figure/figure.h"

#include <algorithm>

namespace ffti {
namespace {

const Panel& panelNamed(const Figure& figure, const QString& id) {
    QStringList ids;
    for (const Panel& panel : figure.panels) {
        if (panel.id == id)
            return panel;
        ids.append(panel.id);
    }
    throw Error("this view has no panel '{}': choose one of {}", id.toStdString(), ids.join(", ").toStdString());
}

} // namespace

Figure Figure::only(const QStringList& panelIds) const {
    const int columns = panelIds.size() == 4 ? 2 : 3;
    Figure chosen{.title = title, .legend = legend};
    for (const QString& id : panelIds) {
        Panel panel = panelNamed(*this, id);
        const auto place = static_cast<int>(chosen.panels.size());
        panel.row = place / columns;
        panel.column = place % columns;
        panel.rowSpan = panel.columnSpan = 1;
        panel.x.labelled = panel.y.labelled = panel.showsColourBar = panel.showsTitle = true;
        chosen.panels.push_back(std::move(panel));
        if (captionPanels.isEmpty() || captionPanels.contains(id))
            chosen.caption = caption;
    }
    return chosen;
}

QSize Figure::gridSize() const {
    QSize size(1, 1);
    for (const Panel& panel : panels)
        size = size.expandedTo({panel.column + panel.columnSpan, panel.row + panel.rowSpan});
    return size;
}

} // namespace ffti
