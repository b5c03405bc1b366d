#include "core/experiment/edits.h"

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/input.h"
#include "core/signals/profile.h"
#include "core/support/text.h"

#include <cmath>

namespace ffti {
namespace {

void pad(Experiment& experiment, const Shape& unpadded) {
    experiment.transform.shape = unpadded;
    if (experiment.signal && experiment.signal->segment) {
        auto& segment = experiment.signal->segment;
        if (segment->whole == unpadded && experiment.transform.kind != Kind::C2R)
            experiment.transform.shape = segment->lengths;
        else
            segment.reset();
    }
    for (const int axis : experiment.transform.axes)
        experiment.transform.shape[axis] *= experiment.signal ? experiment.signal->padding : 1;
}

/// Gives each per-axis option a value for each axis, and keeps an impulse on the grid.
void fitSpec(SignalSource& source, const Shape& grid) {
    auto* spec = std::get_if<SignalSpec>(&source);
    if (spec == nullptr)
        return;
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

void fitSpecs(Experiment& experiment) {
    if (experiment.signal)
        fitSpec(experiment.signal->source, beforePadding(*experiment.signal, experiment.transform).inputShape());
    for (SpectralStep& step : experiment.steps)
        if (auto* combination = std::get_if<Combination>(&step))
            fitSpec(combination->second, experiment.transform.shape);
}

/// Loaded data keeps its shape, so it is the logical shape that follows when the data's meaning changes.
void fitShapeToData(Experiment& experiment, const Shape& unpadded, const Shape& inputBefore) {
    Transform& transform = experiment.transform;
    const bool loaded = experiment.signal && std::holds_alternative<Dataset>(experiment.signal->source);
    pad(experiment, !loaded                       ? unpadded
                    : transform.kind == Kind::C2R ? evenShapeOfHalf(inputBefore, transform.halvedAxis())
                                                  : inputBefore);
    fitSpecs(experiment);
}

Transform unpaddedTransform(const Experiment& experiment) {
    return experiment.signal ? beforePadding(*experiment.signal, experiment.transform) : experiment.transform;
}

void giveSampleRate(SignalSource& source, double rate, const Shape& shape) {
    auto* spec = std::get_if<SignalSpec>(&source);
    if (spec == nullptr)
        return;
    for (SignalTerm& term : spec->terms) {
        if (rate > 0 || spec->sampleRate == 0 || !term.options.contains("hz"))
            continue;
        for (int axis = 0; axis < rankOf(shape); ++axis)
            term.options["k"].push_back(optionValue(term, "k", axis, shape, spec->sampleRate));
        term.options.erase("hz");
    }
    spec->sampleRate = spec->needsSampleRate() ? rate : 0;
}

Index parseSegmentEnd(std::string_view text, double sampleRate) {
    if (!text.ends_with('s'))
        return parseInteger(text, "each end of the segment");
    if (sampleRate == 0)
        throw Error("the segment is in seconds, so it needs a sample rate");
    const double sample = sampleRate * parseNumber(text.substr(0, text.size() - 1), "each end of the segment");
    return std::abs(sample) <= maxElements ? std::llround(sample) : -1;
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

SignalSegment parseSegment(std::string_view text, const Shape& whole, double sampleRate) {
    const auto ranges = split(text, ",");
    if (ranges.size() > whole.size())
        throw Error("the segment has {} ranges, and the signal is {}", ranges.size(), formatShape(whole));
    SignalSegment segment{whole, Position(whole.size()), whole};
    for (std::size_t axis = 0; axis < ranges.size(); ++axis) {
        const auto ends = split(ranges[axis], ":");
        if (ends.size() != 2)
            throw Error("a segment is FROM:TO for each axis, such as 100:612 or 0.5s:1s, not '{}'", text);
        const Index from = ends[0].empty() ? 0 : parseSegmentEnd(ends[0], sampleRate);
        const Index to = ends[1].empty() ? whole[axis] : parseSegmentEnd(ends[1], sampleRate);
        if (from < 0 || from >= to || to > whole[axis])
            throw Error("the segment {} must hold some of the samples 0:{}, and no others", ranges[axis], whole[axis]);
        segment.first[axis] = from;
        segment.lengths[axis] = to - from;
    }
    return segment;
}

std::string formatSegment(const SignalSegment& segment) {
    std::string text;
    for (std::size_t axis = 0; axis < segment.first.size(); ++axis)
        text += fmt::format("{}{}:{}", axis == 0 ? "" : ",", segment.first[axis],
                            segment.first[axis] + segment.lengths[axis]);
    return text;
}

double parseSampleRate(std::string_view text, std::string_view what) {
    const double rate = parseNumber(text, what);
    if (!std::isnormal(rate) || rate < 0)
        throw Error("{} needs a finite number above 0, not {}", what, text);
    return rate;
}

Shape unpaddedShape(const Experiment& experiment) {
    return unpaddedTransform(experiment).shape;
}

void setShape(Experiment& experiment, const Shape& shape) {
    if (rankOf(shape) != experiment.transform.rank())
        experiment.transform.axes = defaultAxes(shape);
    pad(experiment, shape);
    experiment.transform.validate();
    fitSpecs(experiment);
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
    setSampleRate(experiment, experiment.sampleRate);
    if (std::ranges::count(spec.terms, Generator::Hermitian, &SignalTerm::generator) > 0 &&
        experiment.transform.kind == Kind::R2C)
        setKind(experiment, Kind::C2R, Direction::Forward);
    else if (spec.isComplex() && experiment.transform.kind == Kind::R2C)
        setKind(experiment, Kind::C2C, Direction::Forward);
}

void setSegment(Experiment& experiment, const std::optional<SignalSegment>& segment) {
    if (!experiment.signal || experiment.transform.kind == Kind::C2R)
        throw Error("a segment is part of a signal that is the input: choose a signal, and R2C or C2C");
    const Shape whole = unpaddedShape(experiment);
    experiment.signal->segment = segment && segment->lengths != whole ? segment : std::nullopt;
    pad(experiment, whole);
}

void setSampleRate(Experiment& experiment, double rate) {
    experiment.sampleRate = rate;
    if (experiment.signal)
        giveSampleRate(experiment.signal->source, rate, unpaddedShape(experiment));
    for (SpectralStep& step : experiment.steps)
        if (auto* combination = std::get_if<Combination>(&step))
            giveSampleRate(combination->second, rate, experiment.transform.shape);
}

void swapSignals(Experiment& experiment, std::size_t step) {
    if (!experiment.signal || experiment.transform.isInverse())
        throw Error("the input is no signal, so it can't change places with one");
    std::swap(experiment.signal->source, std::get<Combination>(experiment.steps.at(step)).second);
    if (const auto* data = std::get_if<Dataset>(&experiment.signal->source))
        setShape(experiment, data->values.shape());
}

Pin pinOf(const Experiment& experiment) {
    return {experiment.signal.value(), experiment.transform, experiment.steps, experiment.sampleRate};
}

void pinResult(Experiment& experiment) {
    if (!experiment.signal)
        throw Error("there is no signal to pin the result of");
    const Pin pin = pinOf(experiment);
    std::erase(experiment.pins, pin);
    if (experiment.pins.size() >= maxPins)
        experiment.pins.erase(experiment.pins.begin());
    experiment.pins.push_back(pin);
}

void dropOutdated(Experiment& edited, const Experiment& before) {
    if (edited.transform.shape != before.transform.shape)
        std::erase_if(edited.steps, [&](const SpectralStep& step) {
            return std::holds_alternative<Brush>(step) && std::ranges::count(before.steps, step) > 0;
        });
    std::erase_if(edited.pins,
                  [&](const Pin& pin) { return !edited.signal || pin.transform.rank() != edited.transform.rank(); });
    if (isOpeningExperiment(before) && !isOpeningExperiment(edited) && edited.b.planted == before.b.planted)
        edited.b.planted = edited.b.undone = {};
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

Experiment openingExperiment() {
    return {.signal = Signal{SignalSpec::parse("formula:exp(-n/6)*sin(n)")},
            .transform = Transform::of(Kind::R2C, {48}, Precision::Single),
            .b = {engines::reference, {{"sign", "output-conjugated", {}}}}};
}

bool isOpeningExperiment(const Experiment& experiment) {
    static const Experiment opening = openingExperiment();
    return experiment.signal && pinOf(experiment) == pinOf(opening) && experiment.b.planted == opening.b.planted;
}

} // namespace ffti
