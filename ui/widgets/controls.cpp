#include "ui/widgets/controls.h"

#include "ui/session/session.h"

#include <QAbstractItemView>
#include <QFormLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QToolBar>
#include <QToolButton>
#include <QToolTip>
#include <QWheelEvent>

namespace ffti {

QFormLayout* compactForm() {
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QLayout* slidersBeside(const std::vector<QWidget*>& sliders, QWidget* field) {
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (QWidget* slider : sliders)
        column->addWidget(slider);
    field->setFixedWidth(4 * field->fontMetrics().height());
    auto* row = new QHBoxLayout;
    row->addLayout(column, 1);
    row->addWidget(field);
    return row;
}

void retire(QWidget* widget) {
    if (widget == nullptr)
        return;
    // A field that loses the focus would otherwise apply its text to whatever has taken its place.
    for (QObject* child : widget->findChildren<QObject*>()) {
        child->setObjectName({});
        if (auto* field = dynamic_cast<LiveEdit*>(child))
            field->dropTypedText();
    }
    widget->hide();
    widget->deleteLater();
}

LiveEdit::LiveEdit(Session& session, const QString& name, const QString& tip,
                   std::function<void(const std::string&)> apply)
    : session_(session), apply_(std::move(apply)) {
    setObjectName(name);
    setToolTip(tip);
    pause_.setInterval(450);
    pause_.setSingleShot(true);
    connect(this, &QLineEdit::textEdited, &pause_, qOverload<>(&QTimer::start));
    connect(&pause_, &QTimer::timeout, this, &LiveEdit::applyText);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (pause_.isActive())
            applyText();
    });
    connect(this, &QLineEdit::returnPressed, &session, &Session::focusView);
}

void LiveEdit::setValue(const std::string& value) {
    if (applying_ || pause_.isActive())
        return;
    setStyleSheet({});
    if (text().toStdString() != value) {
        setText(QString::fromStdString(value));
        setCursorPosition(0);
    }
}

void LiveEdit::applyText() {
    pause_.stop();
    const QScopedValueRollback guard(applying_, true);
    session_.notify({});
    try {
        apply_(text().trimmed().toStdString());
        setStyleSheet({});
    } catch (const Error& error) {
        setStyleSheet("QLineEdit { border: 1px solid #e0201b; padding: 2px; }");
        session_.notify(QString("Not applied: %1.").arg(QString::fromUtf8(error.what())));
    }
}

Choice::Choice(const QString& name, const QString& tip, const QStringList& items) {
    setObjectName(name);
    setToolTip(tip);
    addItems(items);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setMaxVisibleItems(24);
}

void Choice::onChosen(std::function<void(int)> handler) {
    connect(this, &QComboBox::activated, this, [this, handler = std::move(handler)](int index) {
        try {
            handler(index);
        } catch (const Error& error) {
            QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                               plainTip(QString("Not applied: %1.").arg(QString::fromUtf8(error.what()))), this);
        }
    });
}

void Choice::wheelEvent(QWheelEvent* event) {
    if (hasFocus())
        QComboBox::wheelEvent(event);
    else
        event->ignore();
}

void Choice::showPopup() {
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 2 * fontMetrics().height());
    QComboBox::showPopup();
}

Section::Section(const QString& title) : form_(compactForm()) {
    auto* heading = new QLabel(title);
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);
    auto* top = new QHBoxLayout;
    top->addWidget(heading, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(top);
    column->addLayout(form_);
}

QFormLayout& Section::more() {
    if (more_ != nullptr)
        return *more_;
    auto* rest = new QWidget;
    rest->setLayout(more_ = compactForm());
    rest->hide();
    auto* toggle = new QToolButton;
    toggle->setObjectName(objectName() + "More");
    toggle->setText("More");
    toggle->setCheckable(true);
    toggle->setAutoRaise(true);
    toggle->setArrowType(Qt::RightArrow);
    toggle->setIconSize({8, 8});
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(toggle, &QToolButton::toggled, this, [rest, toggle](bool open) {
        rest->setVisible(open);
        toggle->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    });
    layout()->itemAt(0)->layout()->addWidget(toggle);
    layout()->addWidget(rest);
    return *more_;
}

void Section::showMore() {
    findChild<QToolButton*>(objectName() + "More")->setChecked(true);
}

QLabel* plainLabel(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString plainTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

QToolBar* foldingBar() {
    auto* bar = new QToolBar;
    // The menu's own icon is black, on a dark palette too.
    bar->findChild<QToolButton*>("qt_toolbar_ext_button")->setArrowType(Qt::RightArrow);
    return bar;
}

} // namespace ffti
