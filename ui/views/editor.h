#pragma once

#include "core/teaching/cell_edits.h"
#include "ui/session/background.h"

#include <QObject>

#include <deque>

class QMenu;

namespace ffti {

class Session;

/// Makes edits that copy whole arrays: off the GUI thread, in order, and each an undoable step.
class Editor : public QObject {
public:
    using Change = std::function<EditOutcome(const Experiment&, const ComparisonPtr& known)>;

    Editor(Session& session, QObject* parent) : QObject(parent), session_(session) {}

    void apply(const QString& description, Change change);
    /// Strokes of one gesture are undone together.
    void draw(const Stroke& stroke, int gesture);

private:
    struct Edit {
        QString description;
        int gesture = 0;
        /// Strokes that arrive during a copy share the next one.
        std::vector<Stroke> strokes;
        Change change;
    };

    void startNext();
    void finish(const Edit& edit, const Experiment& before, const EditOutcome& outcome);
    void refuse(const QString& reason);

    Session& session_;
    std::deque<Edit> waiting_;
    Background worker_{Background::Policy::InOrder};
};

/// "Use result A as the input", and the same for B.
void addResultAsInputActions(Session& session, QMenu& menu);

} // namespace ffti
