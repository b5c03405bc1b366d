#pragma once

#include "core/experiment/assessment.h"
#include "ui/plots/scene.h"
#include "ui/session/background.h"

#include <QObject>

#include <map>

class QUndoStack;

namespace ffti {

/// The window's state: the experiment with its history, the view of it, and the results as they arrive.
/// Widgets read from it and change it; they don't talk to each other. It lives on the GUI thread, and computes on
/// others.
class Session : public QObject {
    Q_OBJECT

public:
    enum class State {
        Computing, ///< The comparison, if there is one, belongs to an earlier experiment.
        Current,
        Failed, ///< Likewise; failure() says why.
    };

    /// The edits of one movement of the hand, which are undone together. While it lasts, a computation isn't dropped
    /// for the next, so that the plots keep up, and the diagnosis waits.
    class Drag {
    public:
        Drag(Session& session, QString description);
        Drag(const Drag&) = delete;
        Drag& operator=(const Drag&) = delete;
        ~Drag();

        /// If the change throws an Error, the session shows its message.
        void edit(const std::function<void(Experiment&)>& change);

    private:
        Session& session_;
        QString description_;
        int gesture_;
    };

    explicit Session(Experiment experiment, QObject* parent = nullptr);
    ~Session() override;

    const Experiment& experiment() const { return experiment_; }
    /// One undoable step that changes a copy of the experiment; if it throws, nothing changes. Consecutive edits
    /// with the same `gesture` above 0 are undone together.
    void edit(const QString& description, const std::function<void(Experiment&)>& change, int gesture = 0);
    /// The same, but an Error's message is shown and not thrown.
    void tryEdit(const QString& description, const std::function<void(Experiment&)>& change, int gesture = 0);
    bool isDragging() const { return drags_ > 0; }
    /// A number that no earlier gesture had.
    int newGesture() { return ++lastGesture_; }
    /// One undoable step to another experiment, taken as it is, and a new view.
    void replace(const QString& description, const Experiment& experiment, const ViewState& view);
    /// The same for one that the window has shown before, whose data may still be in no file.
    void restore(const QString& description, const Experiment& experiment, const ViewState& view);
    QUndoStack& history() { return *history_; }
    /// Stops the computation, and goes back to the experiment that is on screen.
    void cancel();
    /// Computes a failed experiment again.
    void retry() { startEvaluation(); }
    /// Computes both sides afresh, since the user's code has changed.
    void rerun();

    const ViewState& view() const { return view_; }
    void changeView(const std::function<void(ViewState&)>& change);
    /// The cursor, if it lies within the comparison. While a result is awaited, the view's may not.
    std::optional<Cursor> cursor() const;
    /// A pinned cursor stays where it is when the pointer moves.
    void setCursor(const std::optional<Cursor>& cursor, bool pinned);
    bool isCursorPinned() const { return pinned_; }
    /// Pins the cursor there, and slices and pans so that it can be seen.
    void reveal(const Cursor& cursor);

    State state() const { return state_; }
    const QString& failure() const { return failure_; }
    /// Null until the first result.
    const ComparisonPtr& comparison() const { return comparison_; }
    /// Of that comparison; null until it arrives.
    const AssessmentPtr& assessment() const { return assessment_; }
    /// Joins the warnings of each assessment whose experiment it holds for, in place of an earlier one with its id.
    void remark(const Warning& warning, std::function<bool(const Experiment&)> holdsFor);
    Scene scene(const Theme& theme) const;

    /// While a slow engine is at work: the other side, standing in for both, and the side awaited.
    struct EarlyResult {
        ComparisonPtr comparison;
        SideId awaited;
        std::shared_ptr<PlotCache> cache;
    };
    const std::optional<EarlyResult>& earlyResult() const { return early_; }

    /// The built-in engines, and then those that the user has set up.
    const std::vector<EngineSpec>& engineList() const { return engineList_; }
    /// It takes the place of one with the same name.
    void addEngine(const EngineSpec& spec);
    /// Of an engine that needs hardware or is on another machine. Nothing until it is known.
    std::optional<EngineStatus> statusOf(const EngineSpec& spec) const;
    /// Known not to run.
    bool isOff(const EngineSpec& spec) const;
    /// The session asks the engines that need hardware by itself. If one runs, side B moves to it from the reference,
    /// as a step that can be undone, unless the user has chosen by then.
    void acceptStatus(const EngineSpec& spec, const EngineStatus& status);

    /// Shows a message over the plots until the next change. It is plain text.
    void notify(const QString& message) { emit notified(message); }
    /// Gives the keys back to the plots, from a field that is done with them.
    void focusView() { emit viewFocusWanted(); }

signals:
    void experimentChanged();
    /// After replace(): the experiment's data came with it, from a file or a lesson.
    void experimentReplaced();
    /// The user's arrays are about to join the experiment.
    void aboutToImport();
    /// They have joined it.
    void imported(const ffti::Experiment& before);
    /// An array was read from a file without an import, as a step's second signal is.
    void arrayRead(const ffti::Array& values);
    /// Anything in the view but the cursor.
    void viewChanged();
    void cursorChanged();
    void stateChanged();
    void progressed(double fraction, const QString& stage);
    void comparisonChanged();
    void earlyResultChanged();
    void assessmentChanged();
    void dragEnded();
    /// The list, or a status.
    void enginesChanged();
    void viewFocusWanted();
    void notified(const QString& message);

private:
    class Step;
    struct Remark {
        Warning warning;
        std::function<bool(const Experiment&)> holdsFor;
    };

    void load(const Experiment& experiment);
    void probeHardware();
    void startEvaluation();
    void accept(const ComparisonPtr& comparison, const Slices& slices);
    void keepComparison();
    void startAssessment();
    void settle(State state, const QString& failure = {});
    void acceptAssessment(Assessment assessment);

    Experiment experiment_;
    ViewState view_;
    bool pinned_ = false;
    State state_ = State::Computing;
    QString failure_;
    ComparisonPtr comparison_;
    /// The view follows these until the user picks a slice.
    Slices tellingSlices_{};
    AssessmentPtr assessment_;
    std::shared_ptr<PlotCache> cache_;
    std::optional<EarlyResult> early_;
    std::vector<EngineSpec> engineList_ = builtInEngines();
    std::map<EngineSpec, EngineStatus> statuses_;
    /// The comparison was computed by code that has changed since.
    bool isOutdated_ = false;
    std::vector<Remark> remarks_;
    int lastGesture_ = 0;
    int drags_ = 0;
    bool sidesChosen_ = false;
    /// The view came with the experiment that is being computed, so its zoom must survive the new shape.
    bool viewIsForNextResult_ = false;
    QUndoStack* history_;
    // Last, so that their threads end before anything above is destroyed.
    Background evaluations_{Background::Policy::NewestOnly, this, 3};
    Background assessments_{Background::Policy::NewestOnly, this, 2};
    Background probe_{Background::Policy::NewestOnly, this};
};

} // namespace ffti
