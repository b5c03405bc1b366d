#include "ui/views/editor.h"

#include "ui/window/session.h"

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

int Editor::newGesture() {
    static int last = 0;
    return ++last;
}

void Editor::startNext() {
    if (busy_ || waiting_.empty())
        return;
    busy_ = true;
    worker_.submit([this, edit = std::move(waiting_.front()), before = session_.experiment(),
                    known = session_.comparison(), side = session_.view().side](const std::stop_token&) {
        std::optional<EditOutcome> outcome;
        QString failure;
        try {
            outcome = edit.change ? edit.change(before, known) : withStrokes(before, known, side, edit.strokes);
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(
            this, [=, this] { finish(edit, before, outcome, failure); }, Qt::QueuedConnection);
    });
    waiting_.pop_front();
}

void Editor::finish(const Edit& edit, const Experiment& before, const std::optional<EditOutcome>& outcome,
                    const QString& failure) {
    busy_ = false;
    if (!outcome || session_.experiment() != before) {
        waiting_.clear();
        return session_.notify(
            QString("Not applied: %1.").arg(outcome ? "the experiment changed during the edit" : failure));
    }
    session_.edit(
        edit.description, [&](Experiment& experiment) { experiment = outcome->experiment; }, edit.gesture);
    if (!outcome->note.empty())
        session_.notify(QString::fromStdString(outcome->note));
    startNext();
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
