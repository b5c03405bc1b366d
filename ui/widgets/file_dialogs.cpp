#include "ui/widgets/file_dialogs.h"

#include "ui/widgets/recent_files.h"

#include <QFileDialog>
#include <QMessageBox>

namespace ffti {
namespace {

QFileDialog* newFileDialog(QWidget& window, const QString& title, const QStringList& filters) {
    auto* dialog = new QFileDialog(&window, title, RecentFiles::latestFolder());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    return dialog;
}

} // namespace

void askFilesToOpen(QWidget& window, const std::function<void(const QStringList&)>& chosen) {
    QFileDialog* dialog = newFileDialog(window, "Open arrays, an experiment or a lesson",
                                        {"All files (*)", "Experiments (*.fftexp)", "Lessons (*.fftlesson)"});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, chosen] { chosen(dialog->selectedFiles()); });
    dialog->open();
}

void askFileToOpen(QWidget& window, const QString& title, const QStringList& filters,
                   const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = newFileDialog(window, title, filters);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, chosen] { chosen(dialog->selectedFiles().front()); });
    dialog->open();
}

void askFileToSave(QWidget& window, const QString& title, const QString& suggestion, const QStringList& filters,
                   const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = newFileDialog(window, title, filters);
    const auto useFilter = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0).trimmed());
    };
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestion);
    useFilter(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useFilter);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, chosen] { chosen(dialog->selectedFiles().front()); });
    dialog->open();
}

QMessageBox& warn(QWidget& window, const QString& text, const QString& detail) {
    auto* box = new QMessageBox(&window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("FFT Inspector");
    box->setIcon(QMessageBox::Warning);
    box->setTextFormat(Qt::PlainText);
    box->setText(text + "\n\n" + detail);
    // Later, since opening it settles its buttons.
    QMetaObject::invokeMethod(
        box, [box] { box->open(); }, Qt::QueuedConnection);
    return *box;
}

void onAnswer(QMessageBox& box, int button, QObject& receiver, const std::function<void()>& action) {
    const auto act = [button, action](int answer) {
        if (answer == button)
            action();
    };
    QObject::connect(&box, &QDialog::finished, &receiver, act, Qt::QueuedConnection);
}

} // namespace ffti
