#include "core/experiment/comparison.h"

#include "core/experiment/evidence.h"
#include "core/experiment/input.h"
#include "core/support/memory.h"

#include <future>

namespace ffti {
namespace {

bool takeSameInput(const Transform& a, const Transform& b) {
    return a.kind == b.kind && a.shape == b.shape && a.axes == b.axes && a.precision == b.precision;
}

bool canReuse(const Comparison& previous, const Experiment& experiment, SideId id) {
    const Experiment& before = previous.experiment;
    return before.signal == experiment.signal && before.transform == experiment.transform &&
           before.side(id) == experiment.side(id) && before.side(id).undone.empty() && !previous.side(id).counterpart &&
           (!previous.side(id).recorded || before.recording == experiment.recording);
}

/// The arrays that the comparison will keep, checked as one before any of them is made.
void requireMemoryFor(const Experiment& experiment, bool newInput, const Comparison* previous) {
    const Transform& transform = experiment.transform;
    const auto bytes = [](const Shape& shape, ElementType type) {
        return static_cast<double>(elementCount(shape)) * static_cast<double>(bytesOf(type));
    };
    const bool generates = newInput && std::holds_alternative<SignalSpec>(experiment.signal->source);
    double needed = generates ? bytes(transform.inputShape(), transform.inputType()) : 0;
    for (const SideId id : {SideId::A, SideId::B}) {
        if (previous != nullptr && canReuse(*previous, experiment, id))
            continue;
        const double output = bytes(transform.outputShape(), transform.outputType());
        const bool widened = experiment.side(id).runs(engines::reference);
        needed += !widened ? output : transform.precision == Precision::Single ? 2 * output : 3 * output;
    }
    requireMemory(needed, transform.describe());
}

SideResult runEngine(const Experiment& experiment, const Side& side, const std::optional<Dataset>& input,
                     const std::stop_token& stop) {
    const EngineSpec& id = std::get<EngineSpec>(side.source);
    if (!input)
        throw Error("{} has no signal to transform: give an input, or two results", titleOf(id));
    const EngineStatus status = engine(id).status(stop);
    SideResult result{.data = {.name = titleOf(id)}, .detail = status.detail};
    if (!status.available) {
        if (!hasRecording(experiment, id) || !side.planted.empty())
            throw Error("{} can't run: {}", titleOf(id), status.detail);
        result.data = {experiment.recording->values, titleOf(id) + " (recorded)", {}};
        result.detail = experiment.recording->detail;
        result.recorded = true;
    } else if (side.planted.empty()) {
        EngineResult run = engine(id).run(experiment.transform, input->values, stop);
        result.data.values = std::move(run.values);
        result.timing = run.timing;
        result.notes = std::move(run.notes);
        if (run.asGiven) {
            result.observed = {run.asGiven->values, titleOf(id), run.asGiven->printing};
            result.computed = result.observed;
            result.data =
                observedOnBins({.transform = experiment.transform, .input = input, .observed = result.observed});
            result.data.name = titleOf(id);
            return result;
        }
    } else {
        result.data.values = plant(side.planted, experiment.transform, input->values, engine(id));
        result.data.name += " (altered)";
        if (!usesEngine(side.planted, experiment.transform)) {
            result.data.name = "Planted mistake";
            result.detail = "computed by FFT Inspector's own code";
        }
    }
    result.computed = result.observed = result.data;
    return result;
}

SideResult takeOwnResult(const Experiment& experiment, SideId id, const std::optional<Dataset>& input) {
    const auto& own = std::get<OwnResult>(experiment.side(id).source);
    const Transform transform = transformOf(experiment, id);
    // Undeclared, the data goes to the diagnosis as it is: its shape is evidence too.
    SideResult result{.observed = own.storage.isDeclared() ? onLogicalBins(own.data, own.storage, transform) : own.data,
                      .detail = "your own result"};
    result.data = observedOnBins({.transform = transform, .input = input, .observed = result.observed});
    result.data.name = own.data.name.empty() ? "Your result" : own.data.name;
    return result;
}

void applyExplanation(Comparison& comparison, SideId id) {
    const Chain& chain = comparison.experiment.side(id).undone;
    if (chain.empty())
        return;
    Undone undone = undo(chain, evidenceFor(comparison, id));
    SideResult& side = id == SideId::A ? comparison.a : comparison.b;
    SideResult& other = id == SideId::A ? comparison.b : comparison.a;
    undone.observed.name = side.data.name + " (corrected)";
    side.data = side.observed = undone.observed;
    if (undone.counterpart) {
        const Dataset altered{*undone.counterpart, "Reference (same mistake)", {}};
        other = {.data = altered,
                 .observed = altered,
                 .detail = "the mistake that the other side can't undo",
                 .counterpart = true,
                 .computed = other.computed};
    }
}

void judge(Comparison& comparison) {
    const Experiment& experiment = comparison.experiment;
    const bool trustsB = isPlainReference(comparison, SideId::B) || (experiment.a.isUsers() && !experiment.b.isUsers());
    const SideId trusted = trustsB ? SideId::B : SideId::A;
    Evidence evidence{.transform = experiment.transform,
                      .expected = comparison.side(trusted).data,
                      .observed = comparison.side(otherSide(trusted)).data,
                      .criteria = experiment.appliedCriteria()};
    evidence.transform.precision =
        std::min(transformOf(experiment, SideId::A).precision, transformOf(experiment, SideId::B).precision);
    // The digits of a printed input count only between an engine, which was given them, and the user's result.
    if (experiment.a.isUsers() != experiment.b.isUsers() && !comparison.side(trusted).counterpart)
        evidence.input = comparison.input;
    comparison.norms = measureError(evidence.observed.values, evidence.expected->values);
    const Judgement judgement = agreementOf(evidence, comparison.norms);
    comparison.tolerance = judgement.tolerance;
    comparison.agree = judgement.agrees;
    if (comparison.input && experiment.transform.kind == Kind::C2R)
        comparison.hermitian = checkHermitian(*comparison.input, experiment.transform);
}

} // namespace

ComparisonPtr evaluate(const Experiment& experiment, const Progress& progress, const ComparisonPtr& previous,
                       const EarlySideListener& earlySide) {
    experiment.transform.validate();
    Comparison comparison{.experiment = experiment};
    if (experiment.signal) {
        const bool sameInput = previous && previous->experiment.signal == experiment.signal &&
                               takeSameInput(previous->transform(), experiment.transform);
        requireMemoryFor(experiment, !sameInput, previous.get());
        progress.report(0, "Making the input");
        comparison.input = sameInput ? previous->input : inputOf(*experiment.signal, experiment.transform);
    }

    progress.report(0.2, "Transforming");
    const auto resultOf = [&](SideId id) {
        if (previous && canReuse(*previous, experiment, id))
            return previous->side(id);
        if (std::holds_alternative<OwnResult>(experiment.side(id).source))
            return takeOwnResult(experiment, id, comparison.input);
        return runEngine(experiment, experiment.side(id), comparison.input, progress.stop);
    };
    const SideId slow = experiment.a.runsOneThat(isSlow) ? SideId::A : SideId::B;
    auto slowResult = std::async(std::launch::async, resultOf, slow);
    SideResult& quick = (slow == SideId::A ? comparison.b : comparison.a) = resultOf(otherSide(slow));
    progress.report(0.5, "Transforming side " + nameOf(slow));
    constexpr std::chrono::milliseconds unnoticed(40);
    if (earlySide && experiment.side(slow).runsOneThat(isSlow) &&
        slowResult.wait_for(unnoticed) == std::future_status::timeout)
        earlySide(otherSide(slow), quick);
    (slow == SideId::A ? comparison.a : comparison.b) = slowResult.get();

    progress.report(0.85, "Comparing");
    applyExplanation(comparison, SideId::A);
    applyExplanation(comparison, SideId::B);
    judge(comparison);
    return std::make_shared<const Comparison>(std::move(comparison));
}

bool compareAlike(Experiment a, const Experiment& b) {
    a.steps = b.steps;
    a.pins = b.pins;
    return a == b;
}

Experiment withRecording(const Comparison& comparison) {
    Experiment experiment = comparison.experiment;
    if (!hasRecording(experiment))
        experiment.recording.reset();
    for (const SideId id : {SideId::A, SideId::B}) {
        Side& side = experiment.side(id);
        const SideResult& result = comparison.side(id);
        if (side.engine() == nullptr || result.recorded)
            continue;
        if (!isBuiltIn(*side.engine())) {
            OwnResult own{result.computed};
            own.data.name += " (recorded)";
            side = {own, {}, side.undone};
        } else if (needsHardware(*side.engine()) && side.planted.empty()) {
            experiment.recording = Recording{*experiment.signal, experiment.transform, result.computed.values,
                                             engine(*side.engine()).status().detail, *side.engine()};
        }
    }
    return experiment;
}

bool hasRecording(const Experiment& experiment, const EngineSpec& engine) {
    return hasRecording(experiment) && experiment.recording->engine == engine;
}

bool hasRecording(const Experiment& experiment) {
    return experiment.recording && experiment.recording->signal == experiment.signal &&
           experiment.recording->transform == experiment.transform;
}

} // namespace ffti
