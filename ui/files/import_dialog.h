#pragma once

#include "ui/files/import_plan.h"
#include "ui/session/background.h"

#include <QDialog>

#include <set>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTreeWidget;

namespace ffti {

class ArrayPreview;
class ColumnForm;
class ReadingForm;
class SourceView;
class StorageForm;

/// Shows what was understood of some arrays, and takes corrections and a role for each.
class ImportDialog : public QDialog {
public:
    /// `background` must outlive the dialog.
    ImportDialog(ImportPlan plan, Background& background, QWidget* parent);
    ~ImportDialog() override;

    /// Once the dialog is accepted, its experiment() doesn't throw.
    const ImportPlan& plan() const { return plan_; }

    void accept() override;

private:
    QWidget* makeList();
    QLayout* makePreviews();
    QLayout* makeTransformRow();
    std::size_t selected() const;

    void select();
    void editReading();
    void editColumns();
    void readNextEdit();
    void editStorage();
    void editTransform();
    /// Redoes every suggestion that the user hasn't overruled.
    void suggest();
    void refresh();

    ImportPlan plan_;
    Background& background_;
    /// Items whose options have changed since they were read.
    std::set<std::size_t> stale_;
    std::set<std::size_t> storageChosen_;
    std::stop_source stop_;
    bool isReading_ = false;
    bool acceptWhenRead_ = false;
    /// What is wrong with the text in each form.
    std::map<const QWidget*, std::string> typos_;

    QTreeWidget* list_ = nullptr;
    std::vector<QComboBox*> roles_;
    QLabel* sourceTitle_;
    SourceView* source_;
    ColumnForm* columns_;
    ArrayPreview* preview_;
    QPlainTextEdit* notes_;
    ReadingForm* reading_;
    StorageForm* storage_;
    QComboBox* kind_ = nullptr;
    QLineEdit* shape_ = nullptr;
    QLabel* outcome_;
    QPushButton* import_ = nullptr;
};

} // namespace ffti
