#include "ui/lessons/lesson_panel.h"

#include "ui/lessons/lesson_file.h"
#include "ui/session/navigation.h"
#include "ui/session/session.h"
#include "ui/widgets/file_dialogs.h"

#include <QBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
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
    fillMenu(menu);
    connect(&session, &Session::aboutToImport, this, [this] {
        dropView();
        dismiss();
    });
    connect(&session, &Session::experimentReplaced, this, [this] {
        if (!isSettingUp_)
            dismiss();
    });
}

void LessonPanel::fillMenu(QMenu& menu) {
    QString group;
    QMenu* submenu = &menu;
    for (const LessonTitle& lesson : titles_) {
        if (std::exchange(group, lesson.group) != lesson.group)
            submenu = menu.addMenu(lesson.group);
        submenu->addAction(lesson.title, this, [this, id = lesson.id] { start(id); })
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
    menu.addSeparator();
    menu.addAction("&Open a lesson…", this,
                   [this] {
                       askFileToOpen(*parentWidget(), "Open a lesson",
                                     {"Lessons (*.fftlesson *.json)", "All files (*)"},
                                     [this](const QString& path) { open(path); });
                   })
        ->setObjectName("openLesson");
}

void LessonPanel::load(const std::function<Lesson()>& read) {
    reader_.run(
        [this, read](const Background::Job&) {
            return [this, lesson = read()] {
                lesson_ = lesson;
                show();
                goTo(0);
            };
        },
        [this](const QString& problem) { warn(*parentWidget(), "The lesson wasn't opened.", problem + '.'); });
}

void LessonPanel::start(const std::string& id) {
    load([id] { return loadLesson(id); });
}

void LessonPanel::open(const QString& path) {
    load([path] { return openLesson(path); });
}

void LessonPanel::dismiss() {
    before_.reset();
    hide();
}

void LessonPanel::closeEvent(QCloseEvent* event) {
    if (const auto before = std::exchange(before_, std::nullopt))
        session_.restore("End the lesson", before->experiment, before->view);
    QDockWidget::closeEvent(event);
}

void LessonPanel::dropView() {
    auto before = std::exchange(before_, std::nullopt);
    if (!before)
        return;
    before->view.view = session_.view().view;
    session_.changeView([&](ViewState& view) { view = before->view; });
    fitView(session_);
}

const LessonTitle* LessonPanel::nextLesson() const {
    const auto current = std::ranges::find(titles_, lesson_.name.id, &LessonTitle::id);
    return titles_.end() - current < 2 ? nullptr : &*std::next(current);
}

void LessonPanel::goOn() {
    if (step_ + 1 < lesson_.steps.size())
        goTo(step_ + 1);
    else if (const LessonTitle* next = nextLesson())
        start(next->id);
    else
        close();
}

void LessonPanel::goTo(std::size_t step) {
    step_ = step;
    const LessonStep& shown = lesson_.steps.at(step);
    const bool last = step + 1 == lesson_.steps.size();
    setWindowTitle(QString("Lesson: step %1 of %2").arg(step + 1).arg(lesson_.steps.size()));
    const LessonTitle* next = last ? nextLesson() : nullptr;
    QString html = paragraphs(lesson_.name.title) + "<h3>" + shown.title.toHtmlEscaped() + "</h3>";
    html += paragraphs(shown.text);
    if (!shown.toTry.isEmpty())
        html += "<table width=100% cellpadding=6 bgcolor=#2800a6e8 style='margin-top: 12px'><tr><td><b>Try it.</b> " +
                shown.toTry.toHtmlEscaped() + "</table>";
    if (next != nullptr)
        html += paragraphs("Next lesson: " + next->title);
    text_->setHtml(html);
    back_->setEnabled(step > 0);
    next_->setText(last && next == nullptr ? "Close" : "Next");
    session_.notify({});
    if (!before_) {
        before_ = {session_.experiment(), session_.view()};
        before_->view.highlight.reset();
        before_->view.cursor.reset();
    }
    const QScopedValueRollback guard(isSettingUp_, true);
    session_.replace("Lesson: " + shown.title, shown.experiment, shown.view);
    // Unpinned, so that pointing works from the start.
    session_.setCursor(shown.view.cursor, false);
}

} // namespace ffti
