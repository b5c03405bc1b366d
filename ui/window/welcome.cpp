#include "ui/window/welcome.h"

#include "core/experiment/edits.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace ffti {

Welcome::Welcome(Session& session, QAction& paste, QAction& open, QMenu& lessons) {
    setObjectName("welcome");
    setStyleSheet("#welcome { background: rgba(0, 166, 232, 40); }");
    QLabel* text = plainLabel("welcomeText");
    text->setText("An example: two FFTs of one pulse, with a mistake planted in B. The magnitudes match, but the "
                  "phases run opposite ways. FFT Inspector shows where results differ and, below, says why.");
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* name, const char* title) {
        auto* button = new QPushButton(title);
        button->setObjectName(name);
        button->setFocusPolicy(Qt::TabFocus);
        buttons->addWidget(button);
        return button;
    };
    connect(addButton("welcomePaste", "Paste your numbers"), &QPushButton::clicked, &paste, &QAction::trigger);
    connect(addButton("welcomeOpen", "Open a file…"), &QPushButton::clicked, &open, &QAction::trigger);
    QPushButton* lesson = addButton("welcomeLesson", "Take a lesson…");
    connect(lesson, &QPushButton::clicked, &lessons,
            [lesson, &lessons] { lessons.popup(lesson->mapToGlobal(lesson->rect().bottomLeft())); });
    buttons->addStretch(1);
    auto* column = new QVBoxLayout(this);
    column->addWidget(text);
    column->addLayout(buttons);

    const auto follow = [this, &session] {
        setHidden(!isOpeningExperiment(session.experiment()) || session.view().view != ViewId::Compare);
    };
    connect(&session, &Session::experimentChanged, this, follow);
    connect(&session, &Session::viewChanged, this, follow);
    if (!isOpeningExperiment(session.experiment()))
        hide();
}

} // namespace ffti
