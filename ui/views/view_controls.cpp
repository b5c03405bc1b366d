#include "ui/views/view_controls.h"

#include "ui/session/session.h"

#include <QBoxLayout>
#include <QToolButton>

namespace ffti {

QHBoxLayout* addBarAndBody(QWidget& view, QWidget* body) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 3, 6, 3);
    bar->setSpacing(5);
    auto* column = new QVBoxLayout(&view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(body, 1);
    view.setFocusProxy(body);
    return bar;
}

QToolButton* barButton(const QString& name, const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    return button;
}

Choice* barChoice(const QString& name, const QString& tip, const QStringList& items) {
    auto* choice = new Choice(name, tip, items);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->setMinimumContentsLength(0);
    choice->setMinimumWidth(3 * choice->fontMetrics().height());
    return choice;
}

Choice* sideChoice(Session& session, const QString& name) {
    Choice* choice = barChoice(name, "Whose result is shown", {"Side A", "Side B"});
    choice->onChosen([&session](int index) {
        session.changeView([index](ViewState& view) { view.side = static_cast<SideId>(index); });
    });
    QObject::connect(&session, &Session::viewChanged, choice,
                     [&session, choice] { choice->setCurrentIndex(static_cast<int>(session.view().side)); });
    return choice;
}

} // namespace ffti
