#include "ui/views/editor.h"

#include "ui/session/session.h"

#include <QMenu>

namespace ffti {

void Editor::apply(const QString& description, Change change) {
    waiting_.push_back({description, 0, {}, std::move(change)});
    startNext();
}

void Editor::draw(const Stroke& stroke, int gesture) {
    if (waiting_.empty() || waiting_.back().gesture != gesture)
        waiting_.push_back({"Draw on the signal", gesture, {}, {}});
    waiting_.back().strokes.push_back(stroke);
    startNext();
}

void Editor::startNext() {
    if (worker_.isBusy() || waiting_.empty())
        return;
    worker_.run(
        [this, edit = std::move(waiting_.front()), before = session_.experiment(), known = session_.comparison(),
         side = session_.view().side](const Background::Job&) {
            const EditOutcome outcome =
                edit.change ? edit.change(before, known) : withStrokes(before, known, side, edit.strokes);
            return [=, this] { finish(edit, before, outcome); };
        },
        [this](const QString& problem) { refuse(problem); });
    waiting_.pop_front();
}

void Editor::finish(const Edit& edit, const Experiment& before, const EditOutcome& outcome) {
    if (session_.experiment() != before)
        return refuse("the experiment changed during the edit");
    session_.edit(
        edit.description, [&](Experiment& experiment) { experiment = outcome.experiment; }, edit.gesture);
    if (!outcome.note.empty())
        session_.notify(QString::fromStdString(outcome.note));
    startNext();
}

void Editor::refuse(const QString& reason) {
    waiting_.clear();
    session_.notify(QString("Not applied: %1.").arg(reason));
}

void addResultAsInputActions(Session& session, QMenu& menu) {
    auto* editor = new Editor(session, &menu);
    menu.addSeparator();
    for (const SideId side : {SideId::A, SideId::B}) {
        const QString name = QString::fromStdString(nameOf(side));
        const QKeySequence key(side == SideId::A ? "Ctrl+U" : "Ctrl+Shift+U");
        menu.addAction(QString("Use result &%1 as the input").arg(name), key, editor,
                       [=] {
                           editor->apply(QString("Use result %1 as the input").arg(name),
                                         [side](const Experiment& experiment, const ComparisonPtr& known) {
                                             return withResultAsInput(experiment, known, side);
                                         });
                       })
            ->setObjectName("useResult" + name);
    }
}

} // namespace ffti
