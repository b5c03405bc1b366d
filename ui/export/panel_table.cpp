#include "ui/export/panel_table.h"

#include <QHeaderView>

namespace ffti {
namespace {

/// The columns after the panel's id hold its texts. These end their keys in FigureEdits.
constexpr std::array keyEndings{"", ".x", ".y", ".colour"};

std::map<QString, QString>& textsIn(FigureEdits& edits, std::size_t text) {
    return text == 0 ? edits.titles : edits.labels;
}

} // namespace

PanelTable::PanelTable(std::function<void(const FigureEdits&)> edited) : edited_(std::move(edited)) {
    setObjectName("exportPanels");
    setToolTip("Tick the panels in the order that you want; none means all. Double-click a text to edit or remove it.");
    setHeaderLabels({"Panel", "Title", "x axis", "y axis", "Colour bar"});
    setRootIsDecorated(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    setFixedHeight(8 * fontMetrics().lineSpacing());
    connect(this, &QTreeWidget::itemChanged, this, &PanelTable::takeChange);
}

void PanelTable::display(const std::vector<ExportPreview::PanelName>& panels, const FigureEdits& edits) {
    const QSignalBlocker silence(this);
    edits_ = edits;
    if (std::exchange(panels_, panels) != panels) {
        clear();
        for (const ExportPreview::PanelName& panel : panels) {
            auto* row = new QTreeWidgetItem(this, {panel.id});
            row->setFlags(row->flags() | Qt::ItemIsEditable);
        }
    }
    for (int index = 0; const ExportPreview::PanelName& panel : panels) {
        QTreeWidgetItem* row = topLevelItem(index++);
        row->setText(0, panel.id);
        if (panel.id != headingId)
            row->setCheckState(0, edits.panels.contains(panel.id) ? Qt::Checked : Qt::Unchecked);
        for (std::size_t text = 0; text < keyEndings.size(); ++text) {
            const auto& texts = textsIn(edits_, text);
            const auto found = texts.find(panel.id + keyEndings.at(text));
            row->setText(static_cast<int>(text) + 1, found == texts.end() ? panel.texts.at(text) : found->second);
        }
    }
}

void PanelTable::takeChange(const QTreeWidgetItem* item, int column) {
    const ExportPreview::PanelName& panel = panels_.at(indexFromItem(item).row());
    if (column == 0) {
        edits_.panels.removeAll(panel.id);
        if (item->checkState(0) == Qt::Checked)
            edits_.panels.append(panel.id);
    } else {
        const auto text = static_cast<std::size_t>(column - 1);
        const QString key = panel.id + keyEndings.at(text);
        textsIn(edits_, text)[key] = item->text(column);
        if (item->text(column) == panel.texts.at(text))
            textsIn(edits_, text).erase(key);
    }
    edited_(FigureEdits(edits_));
}

} // namespace ffti
