#include "core/experiment/edits.h"

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/input.h"
#include "core/support/text.h"

namespace ffti {
namespace {

void pad(Experiment& experiment, const Shape& unpadded) {
    experiment.transform.shape = unpadded;
    for (const int axis : experiment.transform.axes)
        experiment.transform.shape[axis] *= experiment.signal ? experiment.signal->padding : 1;
}

/// Gives each per-axis option a value for each axis, and keeps an impulse on the grid.
void fitSpec(Experiment& experiment) {
    auto* spec = experiment.signal ? std::get_if<SignalSpec>(&experiment.signal->source) : nullptr;
    if (spec == nullptr)
        return;
    const Shape grid = beforePadding(*experiment.signal, experiment.transform).inputShape();
    for (SignalTerm& term : spec->terms)
        for (auto& [name, values] : term.options) {
            if (values.size() > 1)
                values.resize(grid.size(), double{values.back()});
            if (term.generator != Generator::Impulse || name != "at")
                continue;
            for (std::size_t axis = 0; axis < values.size(); ++axis)
                values[axis] = std::min(
                    values[axis], static_cast<double>(values.size() == 1 ? std::ranges::min(grid) : grid[axis]) - 1);
        }
}

/// Loaded data keeps its shape, so it is the logical shape that follows when the data's meaning changes.
void fitShapeToData(Experiment& experiment, const Shape& unpadded, const Shape& inputBefore) {
    Transform& transform = experiment.transform;
    const bool loaded = experiment.signal && std::holds_alternative<Dataset>(experiment.signal->source);
    pad(experiment, !loaded                       ? unpadded
                    : transform.kind == Kind::C2R ? evenShapeOfHalf(inputBefore, transform.halvedAxis())
                                                  : inputBefore);
    fitSpec(experiment);
}

Transform unpaddedTransform(const Experiment& experiment) {
    return experiment.signal ? beforePadding(*experiment.signal, experiment.transform) : experiment.transform;
}

} // namespace

Axes parseAxes(std::string_view text, int rank) {
    Axes axes;
    for (const auto piece : split(text, ",")) {
        const Index axis = parseInteger(piece, "each of the axes");
        if (axis < -rank || axis >= rank)
            throw Error("there is no axis {}: this array's axes are 0 to {}", axis, rank - 1);
        axes.push_back(static_cast<int>(wrapped(axis, rank)));
    }
    return axes;
}

Shape unpaddedShape(const Experiment& experiment) {
    return unpaddedTransform(experiment).shape;
}

void setShape(Experiment& experiment, const Shape& shape) {
    if (rankOf(shape) != experiment.transform.rank())
        experiment.transform.axes = defaultAxes(shape);
    pad(experiment, shape);
    experiment.transform.validate();
    fitSpec(experiment);
}

void setKind(Experiment& experiment, Kind kind, Direction direction) {
    const Transform before = unpaddedTransform(experiment);
    experiment.transform.kind = kind;
    experiment.transform.direction = kind == Kind::C2C ? direction : Direction::Forward;
    if (kind == before.kind)
        return;
    if (kind == Kind::C2R && experiment.signal)
        experiment.signal->padding = 1;
    fitShapeToData(experiment, before.shape, before.inputShape());
}

void setAxes(Experiment& experiment, const Axes& axes) {
    const Transform before = unpaddedTransform(experiment);
    experiment.transform.axes = axes;
    experiment.transform.validate();
    if (experiment.transform.halvedAxis() == before.halvedAxis())
        pad(experiment, before.shape);
    else
        fitShapeToData(experiment, before.shape, before.inputShape());
}

void setPadding(Experiment& experiment, int factor) {
    if (!experiment.signal || experiment.transform.kind == Kind::C2R)
        return;
    const Shape unpadded = unpaddedShape(experiment);
    experiment.signal->padding = factor;
    pad(experiment, unpadded);
}

void setSignalSpec(Experiment& experiment, const SignalSpec& spec) {
    if (!experiment.signal)
        experiment.signal.emplace();
    experiment.signal->source = spec;
    if (std::ranges::count(spec.terms, Generator::Hermitian, &SignalTerm::generator) > 0 &&
        experiment.transform.kind == Kind::R2C)
        setKind(experiment, Kind::C2R, Direction::Forward);
    else if (spec.isComplex() && experiment.transform.kind == Kind::R2C)
        setKind(experiment, Kind::C2C, Direction::Forward);
}

void dropOutdated(Experiment& edited, const Experiment& before) {
    if (edited.signal && before.signal && before.signal->repaired &&
        (edited.signal->source != before.signal->source || edited.transform.kind != Kind::C2R))
        edited.signal->repaired = false;
    const bool sameCase = edited.signal == before.signal && edited.transform == before.transform;
    for (const SideId id : {SideId::A, SideId::B}) {
        Side& side = edited.side(id);
        const Side& was = before.side(id);
        if (side.undone == was.undone && (!sameCase || side != was))
            side.undone.clear();
        if (std::holds_alternative<OwnResult>(side.source))
            side.planted.clear();
        if (side.planted.empty() || side.planted != was.planted || edited.transform == before.transform)
            continue;
        // A mistake's parameters follow the transform, so it is made afresh in the same form.
        const auto plantable = plantableMistakes(edited.transform);
        side.planted.clear();
        for (const Mistake& mistake : was.planted) {
            const auto same = std::ranges::find_if(plantable, [&](const PlantableMistake& entry) {
                return entry.mistake.cause == mistake.cause && entry.mistake.form == mistake.form;
            });
            if (same != plantable.end())
                side.planted.push_back(same->mistake);
        }
    }
}

Experiment exampleExperiment() {
    return {.signal = Signal{SignalSpec::parse("box:width=7,9:at=2,3+cosine:k=10,18:amp=0.15")},
            .transform = Transform::of(Kind::R2C, {48, 64}, Precision::Single)};
}

} // namespace ffti
