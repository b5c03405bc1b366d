#include "core/teaching/cell_edits.h"

#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/input.h"
#include "core/io/read.h"
#include "core/teaching/domains.h"

#include <cmath>

namespace ffti {
namespace {

/// An experiment with the array that is about to become its signal.
struct Draft {
    EditOutcome outcome;
    Array values;

    Transform& transform() { return outcome.experiment.transform; }

    /// A user's own result belongs to the transform that it came from.
    void changeTransform(const Transform& changed) {
        transform() = changed;
        Experiment& experiment = outcome.experiment;
        for (const SideId id : {SideId::A, SideId::B})
            if (std::holds_alternative<OwnResult>(experiment.side(id).source)) {
                const bool taken = experiment.side(otherSide(id)).runs(engines::fftw);
                experiment.side(id) = {taken ? engines::reference : engines::fftw};
                outcome.note = "The transform has changed, so an engine takes the place of your own result. "
                               "Undo brings it back.";
            }
    }

    EditOutcome finish(const std::string& name) {
        outcome.experiment.signal = Signal{Dataset{values, name, {}}};
        return std::move(outcome);
    }
};

Array wholeResult(const Comparison& comparison, SideId side) {
    const Dataset& result = comparison.side(side).data;
    if (result.missingCount() > 0)
        throw Error("side {} has cells left out, so it can't be transformed: choose the other side", nameOf(side));
    return result.values;
}

Draft draftOf(const Experiment& experiment, const ComparisonPtr& known, SideId side, bool spectrum) {
    Draft draft{{experiment, {}}, {}};
    const bool isInput = spectrum == experiment.transform.isInverse();
    if (isInput && experiment.signal) {
        draft.values = inputOf(*experiment.signal, experiment.transform).values;
        return draft;
    }
    const ComparisonPtr comparison = known && known->experiment == experiment ? known : evaluate(experiment, {}, known);
    draft.values = wholeResult(*comparison, side);
    if (isInput)
        draft.values = inputBehind(*comparison, side).values;
    else
        draft.changeTransform(undoing(experiment.transform));
    draft.values = converted(draft.values, draft.transform().inputType());
    return draft;
}

/// Calls `change` with a function that sets a cell of a copy, and gives that copy.
using CellSetter = std::function<void(const Position&, Complex)>;
Array changedCopy(const Array& array, const std::function<void(const CellSetter&)>& change) {
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> copy(array.shape());
        std::ranges::copy(values, copy.data());
        change([&](const Position& cell, Complex value) {
            if (contains(array.shape(), cell))
                copy[offsetOf(cell, array.shape())] = elementCast<T>(value);
        });
        return copy.finish();
    });
}

void paint(const Stroke& stroke, const Array& before, const CellSetter& set) {
    const std::size_t rank = stroke.from.size();
    Index steps = 0;
    Shape brush(rank, 1);
    for (std::size_t axis = 0; axis < rank; ++axis) {
        steps = std::max(steps, std::abs(stroke.to[axis] - stroke.from[axis]));
        brush[axis] += stroke.reach.empty() ? 0 : 2 * stroke.reach[axis];
    }
    Position cell(rank);
    Position bristle(rank);
    for (Index step = 0; step <= steps; ++step) {
        const double along = step == steps ? 1 : static_cast<double>(step) / static_cast<double>(steps);
        const Complex value = step == steps || stroke.first == stroke.last
                                  ? stroke.last
                                  : stroke.first + along * (stroke.last - stroke.first);
        do {
            for (std::size_t axis = 0; axis < rank; ++axis)
                cell[axis] = stroke.from[axis] + bristle[axis] - brush[axis] / 2 +
                             std::lround(along * static_cast<double>(stroke.to[axis] - stroke.from[axis]));
            if (!contains(before.shape(), cell))
                continue;
            const Complex old = before.at(cell);
            set(cell, stroke.part == Stroke::Part::Whole  ? value
                      : stroke.part == Stroke::Part::Real ? Complex(value.real(), old.imag())
                                                          : Complex(old.real(), value.real()));
        } while (advance(bristle, brush));
    }
}

void requireCell(const Position& cell, const Transform& transform) {
    if (!contains(transform.shape, cell))
        throw Error("{} lies outside the shape {}", formatPosition(cell), formatShape(transform.shape));
}

} // namespace

EditOutcome withStrokes(const Experiment& experiment, const ComparisonPtr& known, SideId side,
                        std::span<const Stroke> strokes) {
    for (const Stroke& stroke : strokes) {
        requireCell(stroke.from, experiment.transform);
        requireCell(stroke.to, experiment.transform);
        if (experiment.transform.isReal() && (stroke.part == Stroke::Part::Imaginary || stroke.last.imag() != 0))
            throw Error("this transform's signal is real: choose C2C to give a sample an imaginary part");
    }
    Draft draft = draftOf(experiment, known, side, false);
    const Array before =
        experiment.transform.isReal() ? draft.values : converted(draft.values, complexType(draft.values.precision()));
    draft.values = changedCopy(before, [&](const CellSetter& set) {
        for (const Stroke& stroke : strokes)
            paint(stroke, before, set);
    });
    return draft.finish("Edited signal");
}

EditOutcome withBin(const Experiment& experiment, const ComparisonPtr& known, SideId side, const Position& bin,
                    Complex value, bool tied) {
    requireCell(bin, experiment.transform);
    Draft draft = draftOf(experiment, known, side, true);
    draft.values = converted(draft.values, complexType(draft.values.precision()));
    const Position partner = conjugatePartner(bin, draft.transform());
    if (tied && partner == bin && value.imag() != 0) {
        value.imag(0);
        draft.outcome.note = "This bin is its own partner, so it must be real, and the imaginary part was dropped. "
                             "Untie it to keep that part.";
    }
    if (!tied && !(contains(draft.values.shape(), bin) && contains(draft.values.shape(), partner))) {
        draft.values = fullSpectrum(draft.values, draft.transform());
        Transform complex = draft.transform();
        complex.kind = Kind::C2C;
        complex.direction = Direction::Inverse;
        draft.changeTransform(complex);
        draft.outcome.note = "A half spectrum holds this bin and its partner as one, so the transform is now C2C, "
                             "and the signal can have an imaginary part.";
    }
    draft.values = changedCopy(draft.values, [&](const CellSetter& set) {
        if (tied)
            set(partner, std::conj(value));
        set(bin, value);
    });
    return draft.finish("Edited spectrum");
}

EditOutcome withZeros(const Experiment& experiment) {
    const Transform& transform = experiment.transform;
    Draft draft{{experiment, {}}, withElementType(transform.inputType(), [&]<typename T>(T zero) {
                    return ArrayBuilder<T>(transform.inputShape(), zero).finish();
                })};
    return draft.finish("Zeros");
}

EditOutcome withResultAsInput(const Experiment& experiment, const ComparisonPtr& known, SideId side) {
    const ComparisonPtr comparison = evaluate(experiment, {}, known);
    Draft draft{{experiment, {}}, wholeResult(*comparison, side)};
    draft.changeTransform(experiment.transform.inverted());
    // The mistake is in the data now, and would otherwise be made twice.
    draft.outcome.experiment.side(side).planted.clear();
    return draft.finish("Result of " + comparison->side(side).data.name);
}

Complex parseValue(const std::string& text) {
    try {
        const auto found = readBytes(text, "the value");
        if (const Dataset& data = found.front().dataset; found.size() == 1 && data.values.size() == 1)
            return data.values.at(0);
    } catch (const Error&) { // The reader speaks of lines and arrays, which would only puzzle here.
    }
    throw Error("'{}' is not one number: write it like 2.5 or 1-0.5i", text);
}

} // namespace ffti
