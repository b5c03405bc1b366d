#include "ui/files/column_form.h"

#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollBar>

namespace ffti {

ColumnForm::ColumnForm(std::function<void()> edited) : edited_(std::move(edited)) {
    setObjectName("importColumns");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ColumnForm::display(const std::vector<std::string>& names, const std::vector<ColumnRole>& roles) {
    setVisible(names.size() > 1);
    if (names != names_) {
        names_ = names;
        makeChoices();
    }
    for (std::size_t column = 0; column < choices_.size(); ++column)
        choices_[column]->setCurrentIndex(static_cast<int>(roles.at(column)));
}

std::vector<ColumnRole> ColumnForm::roles() const {
    std::vector<ColumnRole> roles;
    roles.reserve(choices_.size());
    for (const QComboBox* choice : choices_)
        roles.push_back(static_cast<ColumnRole>(choice->currentIndex()));
    return roles;
}

void ColumnForm::makeChoices() {
    // In the order of ColumnRole.
    const QStringList titles{"Values",     "Real part",  "Imaginary part", "Magnitude",       "Magnitude, dB",
                             "Phase, rad", "Phase, deg", "Index",          "Time, frequency", "Left out"};
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    choices_.clear();
    const int width = 21 * fontMetrics().averageCharWidth();
    for (int column = 0; column < std::ssize(names_); ++column) {
        const QString name =
            names_[column].empty() ? QString("Column %1").arg(column + 1) : QString::fromStdString(names_[column]);
        auto* label = new QLabel(fontMetrics().elidedText(name, Qt::ElideRight, width));
        label->setTextFormat(Qt::PlainText);
        auto* choice = new Choice(QString("column%1").arg(column), "What this column is to the selected array", titles);
        choice->setAccessibleName("Role of " + name);
        choice->setFixedWidth(width);
        choice->onChosen([this](int) { edited_(); });
        grid->addWidget(label, 0, column);
        grid->addWidget(choice, 1, column);
        choices_.push_back(choice);
    }
    setWidget(content);
    setFixedHeight(content->sizeHint().height() + horizontalScrollBar()->sizeHint().height());
}

} // namespace ffti
