#include "ui/lessons/lesson_panel.h"

#include "ui/session/session.h"

#include <QBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QPushButton>
#include <QTextBrowser>

namespace ffti {
namespace {

QString paragraphs(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace("\n\n", "</p><p>") + "</p>";
}

QPushButton* button(const QString& name, const QString& text, const QString& tip) {
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setToolTip(tip);
    made->setFocusPolicy(Qt::TabFocus);
    made->setMinimumWidth(3 * made->fontMetrics().height());
    return made;
}

} // namespace

LessonPanel::LessonPanel(Session& session, QMainWindow& window, QMenu& menu)
    : session_(session), titles_(lessonTitles()), text_(new QTextBrowser),
      back_(button("lessonBack", "Back", "The previous step (Alt+Left)")),
      next_(button("lessonNext", "Next", "The next step (Alt+Right)")) {
    setObjectName("lessonPanel");
    text_->setObjectName("lessonText");
    text_->setFocusPolicy(Qt::NoFocus);
    text_->document()->setDocumentMargin(8);
    QPushButton* reset = button("lessonReset", "Reset", "Set this step up again");
    connect(back_, &QPushButton::clicked, this, [this] { goTo(step_ - 1); });
    connect(reset, &QPushButton::clicked, this, [this] { goTo(step_); });
    connect(next_, &QPushButton::clicked, this, &LessonPanel::goOn);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* each : {back_, reset, next_})
        buttons->addWidget(each);
    setWidget(new QWidget);
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(0, 0, 4, 4);
    column->addWidget(text_, 1);
    column->addLayout(buttons);
    window.addDockWidget(Qt::RightDockWidgetArea, this);
    window.resizeDocks({this}, {16 * fontMetrics().height()}, Qt::Horizontal);
    hide();

    QString group;
    for (const LessonTitle& lesson : titles_) {
        if (std::exchange(group, lesson.group) != lesson.group)
            menu.addSection(lesson.group);
        menu.addAction(lesson.title, this, [this, id = lesson.id] { start(id); })
            ->setObjectName("lesson:" + QString::fromStdString(lesson.id));
    }
    menu.addSeparator();
    const auto addKey = [&](const char* text, const char* key, QPushButton* target) {
        QAction* action = menu.addAction(text, QKeySequence(key), target, &QPushButton::click);
        action->setEnabled(false);
        connect(this, &QDockWidget::visibilityChanged, action, &QAction::setEnabled);
    };
    addKey("&Next step", "Alt+Right", next_);
    addKey("&Previous step", "Alt+Left", back_);
}

void LessonPanel::start(const std::string& id) {
    lesson_ = loadLesson(id);
    show();
    goTo(0);
}

const LessonTitle* LessonPanel::nextLesson() const {
    const auto next = std::next(std::ranges::find(titles_, lesson_.name.id, &LessonTitle::id));
    return next == titles_.end() ? nullptr : &*next;
}

void LessonPanel::goOn() {
    if (step_ + 1 < lesson_.steps.size())
        goTo(step_ + 1);
    else if (const LessonTitle* next = nextLesson())
        start(next->id);
    else
        hide();
}

void LessonPanel::goTo(std::size_t step) {
    step_ = step;
    const LessonStep& shown = lesson_.steps.at(step);
    const bool last = step + 1 == lesson_.steps.size();
    setWindowTitle(QString("Lesson: step %1 of %2").arg(step + 1).arg(lesson_.steps.size()));
    const LessonTitle* next = last ? nextLesson() : nullptr;
    text_->setHtml(QString("<p>%1</p><h3>%2</h3>%3<table width=100% cellpadding=6 bgcolor=#2800a6e8 "
                           "style='margin-top: 12px'><tr><td><b>Try it.</b> %4</table>%5")
                       .arg(lesson_.name.title.toHtmlEscaped(), shown.title.toHtmlEscaped(), paragraphs(shown.text),
                            shown.toTry.toHtmlEscaped(),
                            next != nullptr ? paragraphs("Next lesson: " + next->title) : ""));
    back_->setEnabled(step > 0);
    next_->setText(last && next == nullptr ? "Close" : "Next");
    session_.notify({});
    session_.replace("Lesson: " + shown.title, shown.experiment, shown.view);
    // Unpinned, so that pointing works from the start.
    session_.setCursor(shown.view.cursor, false);
}

} // namespace ffti
