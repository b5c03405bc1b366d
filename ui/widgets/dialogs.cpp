#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QScreen>

namespace ffti {

void showDialog(QWidget* parent, const QString& title, QWidget* content, QSize size) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(content, 1);
    column->addWidget(buttons);
    resizeWithinScreen(*dialog, size);
    dialog->show();
}

void resizeWithinScreen(QWidget& dialog, QSize size) {
    dialog.resize(size.boundedTo(dialog.screen()->availableSize() * 0.9));
}

} // namespace ffti
