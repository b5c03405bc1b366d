#pragma once

#include "ui/export/export_preview.h"

#include <QTreeWidget>

namespace ffti {

/// Lists a view's panels, to be ticked for the figure and to have their titles and labels edited.
class PanelTable : public QTreeWidget {
public:
    /// `edited` hears of the user's changes alone.
    explicit PanelTable(std::function<void(const FigureEdits&)> edited);

    void display(const std::vector<ExportPreview::PanelName>& panels, const FigureEdits& edits);

private:
    void takeChange(const QTreeWidgetItem* item, int column);

    std::function<void(const FigureEdits&)> edited_;
    std::vector<ExportPreview::PanelName> panels_;
    FigureEdits edits_;
};

} // namespace ffti
