#include "ui/lessons/lesson_editor.h"

#include "ui/lessons/lesson_file.h"
#include "ui/lessons/lesson_json.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/session/session.h"
#include "ui/widgets/closing.h"
#include "ui/widgets/file_dialogs.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace ffti {
namespace {

template <typename Field>
Field* textField(const char* name, const char* placeholder) {
    auto* field = new Field;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

QString entryFor(int index, const LessonStep& step) {
    return QString::number(index + 1) + ". " + step.title;
}

} // namespace

LessonEditor::LessonEditor(Session& session, QMainWindow& window, QMenu& menu, LessonPanel& panel)
    : QDockWidget("Write a lesson"), session_(session), window_(window), panel_(panel),
      title_(textField<QLineEdit>("lessonTitle", "The lesson's title")), steps_(new QListWidget),
      stepControls_(new QWidget), stepTitle_(textField<QLineEdit>("stepTitle", "The step's title")),
      text_(textField<QPlainTextEdit>("stepText", "What to look at. A blank line starts a paragraph.")),
      toTry_(textField<QLineEdit>("stepTry", "Something to try")) {
    setObjectName("lessonEditor");
    auto* add = new QPushButton("Add what is shown as a step");
    add->setObjectName("addLessonStep");
    add->setToolTip("The signal, its steps, the sides and the view, as they are now");
    connect(add, &QPushButton::clicked, this, [this] { onceComputed([this] { addStep(); }); });
    steps_->setObjectName("lessonSteps");
    steps_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    steps_->setMinimumHeight(3 * fontMetrics().height());
    connect(steps_, &QListWidget::currentRowChanged, this, &LessonEditor::showTexts);
    connect(steps_, &QListWidget::itemDoubleClicked, this, &LessonEditor::showState);
    auto* saveButton = new QPushButton("Save the lesson…");
    saveButton->setObjectName("saveLesson");
    saveButton->setToolTip("One file, with all of its data, to hand to a class");
    connect(saveButton, &QPushButton::clicked, this, [this] { save(); });

    auto* ofStep = new QVBoxLayout(stepControls_);
    ofStep->setContentsMargins({});
    addStepButtons(*ofStep);
    addTextFields(*ofStep);
    ofStep->addWidget(saveButton);
    setWidget(new QWidget);
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(0, 0, 4, 4);
    column->addWidget(title_);
    column->addWidget(add);
    column->addWidget(steps_, 1);
    column->addWidget(stepControls_, 2);
    window.addDockWidget(Qt::RightDockWidgetArea, this);
    hide();
    showTexts();

    menu.addAction("&Write a lesson", this, &LessonEditor::begin)->setObjectName("writeLesson");
    QAction* edit = menu.addAction("&Edit the open lesson", this, [this] {
        const bool wasEmpty = lesson_.steps.empty();
        append(panel_.lesson());
        if (wasEmpty)
            markSaved(revision_);
        begin();
    });
    edit->setObjectName("editLesson");
    edit->setEnabled(false);
    connect(&panel, &QDockWidget::visibilityChanged, edit, &QAction::setEnabled);
}

void LessonEditor::begin() {
    panel_.dismiss();
    show();
    window_.resizeDocks({this}, {14 * fontMetrics().height()}, Qt::Horizontal);
    title_->setFocus();
}

void LessonEditor::markChanged() {
    ++revision_;
    draft_.keep(lesson_);
}

void LessonEditor::markSaved(int revision) {
    savedRevision_ = revision;
    if (revision == revision_)
        draft_.discard();
}

void LessonEditor::recover(const std::shared_ptr<RecoveryFile>& file) {
    saver_.run(
        [this, file](const Background::Job&) {
            return [this, file, lesson = openLesson(file->path())] {
                append(lesson);
                draft_.adopt(file, lesson_);
                begin();
            };
        },
        [this](const QString& problem) { warn(window_, "The lesson wasn't recovered.", problem); });
}

void LessonEditor::addStepButtons(QBoxLayout& column) {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    const auto addButton = [&](const char* name, const char* text, const char* tip, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(tip);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    addButton("showLessonStep", "Show", "Set the window up as this step has it", [this] { showState(); });
    addButton("retakeLessonStep", "Retake", "Give this step what is shown now, and keep its text", [this] {
        onceComputed([this, revision = revision_, row = steps_->currentRow()] {
            // If the lesson has changed meanwhile, that row may hold another step.
            if (revision != revision_)
                return session_.notify(
                    "The step wasn't retaken, since the lesson changed while the result was awaited.");
            takeState(lesson_.steps.at(row));
            markChanged();
        });
    });
    addButton("lessonStepUp", "↑", "Move this step up", [this] { moveStep(-1); });
    addButton("lessonStepDown", "↓", "Move this step down", [this] { moveStep(1); });
    addButton("removeLessonStep", "×", "Remove this step", [this] { removeStep(); });
    column.addLayout(row);
}

void LessonEditor::addTextFields(QBoxLayout& column) {
    text_->setTabChangesFocus(true);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    text_->setMinimumHeight(3 * fontMetrics().height());
    column.addWidget(stepTitle_);
    column.addWidget(text_, 1);
    column.addWidget(toTry_);
    const auto store = [this](QString LessonStep::*member, const QString& text) {
        chosenStep()->*member = text;
        steps_->currentItem()->setText(entryFor(steps_->currentRow(), *chosenStep()));
        markChanged();
    };
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        lesson_.name.title = text;
        markChanged();
    });
    connect(stepTitle_, &QLineEdit::textEdited, this, [=](const QString& text) { store(&LessonStep::title, text); });
    connect(toTry_, &QLineEdit::textEdited, this, [=](const QString& text) { store(&LessonStep::toTry, text); });
    connect(text_, &QPlainTextEdit::textChanged, this, [=, this] { store(&LessonStep::text, text_->toPlainText()); });
}

LessonStep* LessonEditor::chosenStep() {
    return steps_->currentRow() < 0 ? nullptr : &lesson_.steps.at(steps_->currentRow());
}

void LessonEditor::listSteps(int chosen) {
    {
        const QSignalBlocker quiet(steps_);
        steps_->clear();
        for (const LessonStep& step : lesson_.steps)
            steps_->addItem(entryFor(steps_->count(), step));
        steps_->setCurrentRow(std::min(chosen, steps_->count() - 1));
    }
    markChanged();
    showTexts();
}

void LessonEditor::showTexts() {
    const LessonStep none;
    const LessonStep& step = chosenStep() != nullptr ? *chosenStep() : none;
    const QSignalBlocker quiet(text_);
    stepControls_->setEnabled(chosenStep() != nullptr);
    stepTitle_->setText(step.title);
    text_->setPlainText(step.text);
    toTry_->setText(step.toTry);
}

void LessonEditor::append(const Lesson& lesson) {
    const auto first = static_cast<int>(lesson_.steps.size());
    if (lesson_.name.title.isEmpty())
        title_->setText(lesson_.name.title = lesson.name.title);
    lesson_.steps.insert(lesson_.steps.end(), lesson.steps.begin(), lesson.steps.end());
    listSteps(first);
}

void LessonEditor::onceComputed(const std::function<void()>& action) {
    if (session_.state() == Session::State::Current)
        return action();
    if (session_.state() == Session::State::Failed)
        return session_.notify("These settings give no result, so they can't be a step: " + session_.failure());
    const auto retry = [this, action] { onceComputed(action); };
    connect(&session_, &Session::stateChanged, this, retry, Qt::SingleShotConnection);
}

void LessonEditor::takeState(LessonStep& step) const {
    step.experiment = session_.experiment();
    step.view = session_.view();
    step.view.highlight.reset();
    // Unless it is pinned, it is only where the pointer left the plots.
    if (!session_.isCursorPinned() || !contains(step.experiment.transform.shape, step.view.cursor.value().position))
        step.view.cursor.reset();
}

void LessonEditor::addStep() {
    if (lesson_.steps.size() >= maxLessonSteps)
        return session_.notify(QString("A lesson has %1 steps at most.").arg(maxLessonSteps));
    takeState(lesson_.steps.emplace_back(LessonStep{.title = "Untitled"}));
    listSteps(static_cast<int>(lesson_.steps.size()) - 1);
    stepTitle_->setFocus();
    stepTitle_->selectAll();
}

void LessonEditor::moveStep(int places) {
    const int to = steps_->currentRow() + places;
    if (to < 0 || to >= steps_->count())
        return;
    std::swap(*chosenStep(), lesson_.steps[to]);
    listSteps(to);
}

void LessonEditor::removeStep() {
    const int row = steps_->currentRow();
    const auto remove = [this, row] {
        lesson_.steps.erase(lesson_.steps.begin() + row);
        listSteps(row);
    };
    if (chosenStep()->text.isEmpty())
        return remove();
    QMessageBox& box = warn(window_, "Remove this step?", "Its text can't be brought back.");
    box.setStandardButtons(QMessageBox::Yes | QMessageBox::Cancel);
    connect(box.button(QMessageBox::Yes), &QAbstractButton::clicked, this, remove);
}

void LessonEditor::showState() {
    const LessonStep& step = *chosenStep();
    session_.restore("Show a lesson's step", step.experiment, step.view);
}

void LessonEditor::save(const std::function<void()>& then) {
    askFileToSave(window_, "Save the lesson", path_, {"Lessons (*.fftlesson)"}, [this, then](const QString& path) {
        saver_.run(
            [this, then, path, lesson = lesson_, revision = revision_](const Background::Job&) {
                saveLesson(path, lesson);
                return [this, then, path, revision] {
                    path_ = path;
                    markSaved(revision);
                    session_.notify(QString("Saved %1. It opens with File > Open.").arg(path));
                    if (then)
                        then();
                };
            },
            [this](const QString& problem) { warn(window_, "The lesson wasn't saved.", problem); });
    });
}

bool LessonEditor::mayClose(Closing& closing) {
    if (lesson_.steps.empty() || revision_ == savedRevision_ || closing.isAnswered(Closing::Question::Lesson))
        return true;
    QMessageBox& box = warn(window_, "Save your lesson before closing?", "It has changes that are in no file.");
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    onAnswer(box, QMessageBox::Save, *this, [this, &closing] { save([&closing] { closing.resume(); }); });
    onAnswer(box, QMessageBox::Discard, *this,
             [this, &closing] { closing.answer(Closing::Question::Lesson, [this] { markSaved(revision_); }); });
    return false;
}

} // namespace ffti
