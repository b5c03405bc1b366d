#include "ui/figure/figure.h"

#include <QStringList>

namespace ffti {

Figure Figure::only(const QString& panelId) const {
    QStringList ids;
    for (Panel panel : panels) {
        ids.append(panel.id);
        if (panel.id != panelId)
            continue;
        panel.row = panel.column = 0;
        panel.rowSpan = panel.columnSpan = 1;
        panel.x.labelled = panel.y.labelled = panel.showsColourBar = panel.showsTitle = true;
        return {.title = title, .panels = {panel}, .legend = legend, .caption = caption};
    }
    throw Error("this view has no panel '{}': choose one of {}", panelId.toStdString(), ids.join(", ").toStdString());
}

} // namespace ffti
