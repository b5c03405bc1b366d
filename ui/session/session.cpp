#include "ui/session/session.h"

#include "core/experiment/edits.h"
#include "core/experiment/step_fit.h"
#include "ui/plots/grid.h"
#include "ui/plots/slices.h"

#include <QUndoStack>

namespace ffti {

class Session::Step : public QUndoCommand {
public:
    Step(Session& session, const QString& description, Experiment after, int gesture)
        : QUndoCommand(description), session_(session), before_(session.experiment_), after_(std::move(after)),
          gesture_(gesture) {}

    void undo() override { session_.load(before_); }
    void redo() override { session_.load(after_); }
    int id() const override { return gesture_ > 0 ? gesture_ : -1; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Step*>(next)->after_;
        return true;
    }

private:
    Session& session_;
    Experiment before_;
    Experiment after_;
    int gesture_;
};

namespace {

ComparisonPtr standingInForBoth(const Experiment& experiment, SideId ready, const SideResult& result) {
    Comparison comparison{.experiment = experiment,
                          .a = result,
                          .b = result,
                          .norms = measureError(result.values(), result.values()),
                          .tolerance = epsilonOf(experiment.transform.precision),
                          .agree = true};
    (ready == SideId::A ? comparison.b : comparison.a).data.name = titleOf(*experiment.side(otherSide(ready)).engine());
    return std::make_shared<const Comparison>(std::move(comparison));
}

/// What an edit did besides what was asked.
QStringList sideEffectsOf(const Experiment& before, const Experiment& asked, const Experiment& edited) {
    QStringList effects;
    if (edited.steps.size() < asked.steps.size())
        effects << "The brush's strokes were dropped, since the size changed. Undo brings them back.";
    if (edited.pins.size() < asked.pins.size())
        effects << "The pinned results no longer fit, and were dropped. Undo brings them back.";
    const std::vector<std::string> known = resizingsOf(before.steps, before.transform);
    for (const std::string& sentence : resizingsOf(edited.steps, edited.transform))
        if (std::ranges::count(known, sentence) == 0)
            effects << QString::fromStdString(sentence);
    return effects;
}

} // namespace

Session::Drag::Drag(Session& session, QString description)
    : session_(session), description_(std::move(description)), gesture_(session.newGesture()) {
    ++session_.drags_;
}

Session::Drag::~Drag() {
    --session_.drags_;
    emit session_.dragEnded();
    if (session_.state_ == State::Current && !session_.assessment_)
        session_.startAssessment();
}

void Session::Drag::edit(const std::function<void(Experiment&)>& change) {
    session_.tryEdit(description_, change, gesture_);
}

Session::Session(Experiment experiment, QObject* parent)
    : QObject(parent), experiment_(std::move(experiment)), history_(new QUndoStack(this)) {
    // Each step may hold on to a large array.
    history_->setUndoLimit(64);
    view_.sampleRate = experiment_.sampleRate;
    startEvaluation();
    probeHardware();
}

Session::~Session() {
    evaluations_.cancel();
    assessments_.cancel();
}

void Session::probeHardware() {
    probe_.run(
        [this](const Background::Job& job) {
            for (const EngineSpec& spec : builtInEngines())
                if (needsHardware(spec))
                    job.post([this, spec, status = engine(spec).status(job.stop)] { acceptStatus(spec, status); });
            return [] {};
        },
        [this](const QString& problem) { notify(problem); });
}

void Session::addEngine(const EngineSpec& spec) {
    std::erase_if(engineList_, [&](const EngineSpec& listed) { return nameOf(listed) == nameOf(spec); });
    engineList_.push_back(spec);
    emit enginesChanged();
}

std::optional<EngineStatus> Session::statusOf(const EngineSpec& spec) const {
    const auto found = statuses_.find(spec);
    return found == statuses_.end() ? std::nullopt : std::optional(found->second);
}

bool Session::isOff(const EngineSpec& spec) const {
    const auto status = statusOf(spec);
    return status && !status->available;
}

void Session::acceptStatus(const EngineSpec& spec, const EngineStatus& status) {
    statuses_[spec] = status;
    emit enginesChanged();
    const bool hasFirstSides = experiment_.a.runs(engines::fftw) && experiment_.b.runs(engines::reference);
    if (needsHardware(spec) && status.available && hasFirstSides && !sidesChosen_)
        edit(QString::fromStdString("Compare with " + titleOf(spec)),
             [&](Experiment& experiment) { experiment.b.source = spec; });
}

void Session::rerun() {
    isOutdated_ = true;
    // The point of a rerun is to see whether the mistake is gone.
    const bool hadCorrection = !experiment_.a.undone.empty() || !experiment_.b.undone.empty();
    if (!hadCorrection)
        return startEvaluation();
    edit("Run the changed code", [](Experiment& experiment) {
        experiment.a.undone.clear();
        experiment.b.undone.clear();
    });
}

void Session::edit(const QString& description, const std::function<void(Experiment&)>& change, int gesture) {
    Experiment edited = experiment_;
    change(edited);
    edited.transform.validate();
    const Experiment asked = edited;
    dropOutdated(edited, experiment_);
    checkSteps(edited.steps, edited.transform.shape);
    if (edited == experiment_)
        return;
    sidesChosen_ = sidesChosen_ || edited.b.source != experiment_.b.source;
    std::string replaced;
    for (Side* side : {&edited.a, &edited.b}) {
        if (!side->runsOneThat(needsHardware) || !isOff(*side->engine()))
            continue;
        if (hasRecording(edited, *side->engine()) && side->planted.empty())
            continue;
        replaced = titleOf(*side->engine());
        side->source = engines::reference;
    }
    QStringList effects = sideEffectsOf(experiment_, asked, edited);
    history_->push(new Step(*this, description, std::move(edited), gesture));
    if (!replaced.empty())
        effects << QString::fromStdString(replaced) +
                       " can't run here and wasn't recorded for this case, so the reference takes its place.";
    if (!effects.isEmpty())
        notify(effects.join(' '));
}

void Session::tryEdit(const QString& description, const std::function<void(Experiment&)>& change, int gesture) {
    try {
        edit(description, change, gesture);
    } catch (const Error& error) {
        notify(QString("Not applied: %1.").arg(QString::fromUtf8(error.what())));
    }
}

void Session::replace(const QString& description, const Experiment& experiment, const ViewState& view) {
    restore(description, experiment, view);
    emit experimentReplaced();
}

void Session::restore(const QString& description, const Experiment& experiment, const ViewState& view) {
    sidesChosen_ = true;
    if (experiment != experiment_)
        history_->push(new Step(*this, description, experiment, 0));
    viewIsForNextResult_ = state_ == State::Computing;
    changeView([&](ViewState& current) { current = view; });
    setCursor(view.cursor, view.cursor.has_value());
}

void Session::load(const Experiment& experiment) {
    experiment_ = experiment;
    changeView([](ViewState&) {});
    notify({});
    emit experimentChanged();
    startEvaluation();
}

void Session::cancel() {
    if (state_ != State::Computing)
        return;
    evaluations_.cancel();
    isOutdated_ = false;
    if (!comparison_)
        return settle(State::Failed, "Cancelled.");
    // As a step of its own, so that Undo asks for the long computation again.
    history_->push(new Step(*this, "Cancel", comparison_->experiment, 0));
    notify("Cancelled. The settings are back to those of the result shown.");
}

void Session::startEvaluation() {
    assessments_.cancel();
    if (comparison_ && compareAlike(comparison_->experiment, experiment_) && !isOutdated_)
        return keepComparison();
    settle(State::Computing);
    // The next one starts when this one is heard of.
    if (isDragging() && evaluations_.isBusy())
        return;
    const auto work = [this, experiment = experiment_,
                       previous = isOutdated_ ? nullptr : comparison_](const Background::Job& job) {
        const auto onProgress = [&](double fraction, const std::string& stage) {
            job.post([=, this] { emit progressed(fraction, QString::fromStdString(stage)); });
        };
        const auto onEarlySide = [&](SideId ready, const SideResult& result) {
            const EarlyResult early{standingInForBoth(experiment, ready, result), otherSide(ready), newPlotCache()};
            job.post([this, early] {
                early_ = early;
                emit earlyResultChanged();
            });
        };
        const ComparisonPtr result = evaluate(experiment, {job.stop, onProgress}, previous, onEarlySide);
        return [this, result, slices = mostTellingSlices(*result)] { accept(result, slices); };
    };
    evaluations_.run(work, [this, asked = experiment_](const QString& problem) {
        if (asked == experiment_)
            settle(State::Failed, problem);
        else
            startEvaluation();
    });
}

void Session::keepComparison() {
    evaluations_.cancel();
    // Steps and pins change neither side, so the sides and all that the plots made of them stay.
    if (comparison_->experiment != experiment_) {
        Comparison shaped = *comparison_;
        shaped.experiment = experiment_;
        comparison_ = std::make_shared<const Comparison>(std::move(shaped));
        assessment_.reset();
        state_ = State::Current;
        emit comparisonChanged();
        emit assessmentChanged();
    }
    settle(State::Current);
    if (!assessment_)
        startAssessment();
}

void Session::settle(State state, const QString& failure) {
    state_ = state;
    failure_ = failure;
    if (std::exchange(early_, std::nullopt))
        emit earlyResultChanged();
    emit stateChanged();
}

void Session::accept(const ComparisonPtr& comparison, const Slices& slices) {
    const bool sameGrid = comparison_ && comparison_->transform().shape == comparison->transform().shape;
    const bool hasOwnView = std::exchange(viewIsForNextResult_, false);
    const bool keepsView = hasOwnView || sameGrid || !comparison_;
    const bool isSliceInUse = view_.slices != tellingSlices_ || pinned_ || view_.view != ViewId::Compare;
    const bool keepsSlice = hasOwnView || (keepsView && isSliceInUse);
    tellingSlices_ = slices;
    if (!keepsSlice)
        view_.slices = slices;
    comparison_ = comparison;
    isOutdated_ = false;
    assessment_.reset();
    cache_ = newPlotCache();
    early_.reset();
    view_.highlight.reset();
    if (!keepsView) {
        view_.spectrumZoom = view_.signalZoom = view_.diagramZoom = wholeView;
        view_.colourLimits.reset();
    }
    setCursor(cursor(), pinned_);
    if (comparison->experiment == experiment_)
        state_ = State::Current;
    emit comparisonChanged();
    emit assessmentChanged();
    // During a drag the experiment may have moved on.
    startEvaluation();
}

void Session::startAssessment() {
    if (isDragging())
        return;
    assessments_.run(
        [this, comparison = comparison_](const Background::Job& job) {
            return [this, assessment = assess(*comparison, job.stop)] { acceptAssessment(assessment); };
        },
        [this](const QString& problem) {
            Assessment failed;
            failed.diagnosis.error = comparison_->norms.relativeL2;
            failed.diagnosis.tolerance = comparison_->tolerance;
            failed.diagnosis.headline = fmt::format("The diagnosis couldn't run: {}.", problem.toStdString());
            acceptAssessment(std::move(failed));
        });
}

void Session::remark(const Warning& warning, std::function<bool(const Experiment&)> holdsFor) {
    std::erase_if(remarks_, [&](const Remark& earlier) { return earlier.warning.id == warning.id; });
    remarks_.push_back({warning, std::move(holdsFor)});
}

void Session::acceptAssessment(Assessment assessment) {
    for (const Remark& entry : remarks_)
        if (entry.holdsFor(comparison_->experiment))
            assessment.diagnosis.warnings.push_back(entry.warning);
    assessment_ = std::make_shared<const Assessment>(std::move(assessment));
    emit assessmentChanged();
}

void Session::changeView(const std::function<void(ViewState&)>& change) {
    ViewState changed = view_;
    change(changed);
    changed.sampleRate = experiment_.sampleRate;
    const std::optional<Cursor> cursor = std::exchange(changed.cursor, view_.cursor);
    changed.diagramZoom = clampedZoom(changed.diagramZoom);
    bool hasMoved = false;
    for (const Domain domain : {Domain::Signal, Domain::Spectrum}) {
        QRectF& zoom = changed.zoomOf(domain);
        zoom = clampedZoom(zoom);
        // QRectF compares loosely, which would swallow a step of a deep zoom.
        hasMoved |= zoom.x() != view_.zoomOf(domain).x() || zoom.y() != view_.zoomOf(domain).y();
    }
    if (changed != view_ || hasMoved) {
        view_ = std::move(changed);
        emit viewChanged();
    }
    setCursor(cursor, pinned_);
}

Scene Session::scene(const Theme& theme) const {
    Scene scene{comparison_, view_, theme, cache_, assessment_, isDragging()};
    scene.view.cursor = cursor();
    return scene;
}

std::optional<Cursor> Session::cursor() const {
    return comparison_ && view_.cursor && contains(comparison_->transform().shape, view_.cursor->position)
               ? view_.cursor
               : std::nullopt;
}

void Session::setCursor(const std::optional<Cursor>& cursor, bool pinned) {
    pinned = pinned && cursor;
    if (cursor == view_.cursor && pinned == pinned_)
        return;
    view_.cursor = cursor;
    pinned_ = pinned;
    emit cursorChanged();
}

void Session::reveal(const Cursor& cursor) {
    if (!comparison_ || !contains(comparison_->transform().shape, cursor.position))
        return;
    const Transform& transform = comparison_->transform();
    changeView([&](ViewState& view) {
        for (const int axis : heldAxesOf(transform, view))
            view.slices.at(axis) = cursor.position[axis];
        const QRectF cell = gridOf(transform, view, cursor).zoomAround(cursor.position, 1);
        QRectF& zoom = view.zoomOf(cursor.domain);
        if (cell.center().x() < zoom.left() || cell.center().x() > zoom.right())
            zoom.moveLeft(cell.center().x() - zoom.width() / 2);
        if (cell.center().y() < zoom.top() || cell.center().y() > zoom.bottom())
            zoom.moveTop(cell.center().y() - zoom.height() / 2);
    });
    setCursor(cursor, true);
}

} // namespace ffti
