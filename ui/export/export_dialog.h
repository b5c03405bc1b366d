#pragma once

#include "ui/export/export_jobs.h"
#include "ui/export/export_preferences.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace ffti {

class ExportPreview;
class PanelTable;

/// The settings of a figure beside its preview. It follows the window while it is open, zoom included.
class ExportDialog : public QDialog {
public:
    ExportDialog(Session& session, QWidget& window);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addContentRows(QFormLayout& form);
    void addPageRows(QFormLayout& form);
    void addStyleRows(QFormLayout& form);
    void addEditRows(QFormLayout& form);
    QLayout* createButtons();
    /// Changing it leaves the preset.
    QDoubleSpinBox* createPageField(const QString& name, Range range, int decimals, const QString& unit);

    /// Throws an Error if there is no result, or the colour limits make no sense.
    ExportRequest request() const;
    /// They are part of the view, and so are saved with the experiment.
    const FigureEdits& edits() const;
    void changeEdits(const std::function<void(FigureEdits&)>& change);
    void followWindowView();
    void refresh();
    void showPage(const Page& page);
    void acceptPreview();

    Session& session_;
    ExportPreferences preferences_ = ExportPreferences::load();
    std::optional<ViewId> windowView_;
    PanelTable* panels_;
    /// The ids and names in the content list.
    QStringList listed_;
    QComboBox* font_ = nullptr;
    QCheckBox* letters_ = nullptr;
    QCheckBox* legend_ = nullptr;
    QComboBox* view_ = nullptr;
    QComboBox* content_ = nullptr;
    QComboBox* preset_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QDoubleSpinBox* dpi_ = nullptr;
    QDoubleSpinBox* fontSize_ = nullptr;
    QLineEdit* limits_ = nullptr;
    std::vector<QPushButton*> outputs_;
    QLabel* facts_;
    QLabel* message_;
    ExportPreview* preview_;
    ExportJobs jobs_;
};

} // namespace ffti
