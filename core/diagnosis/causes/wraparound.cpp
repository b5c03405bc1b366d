#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>

// A product of spectra gives a circular convolution, where the trusted result is a linear one. Forms:
//   output-folded (lengths...)   The result has that shape, and what lies past it is added on from the start.
//   output-head (count)          The trusted result was cut to the same length, so the tail that was added onto the
//                                first values isn't there to check.
namespace ffti::causes::wraparound {
namespace {

/// At most once around, as when the kernel is no longer than the signal.
bool foldsInto(const Shape& whole, const Shape& folded) {
    const auto folds = [](Index length, Index shorter) { return shorter <= length && length <= 2 * shorter; };
    return whole != folded && std::ranges::equal(whole, folded, folds);
}

Offers offer(const Setting& setting) {
    const Context& context = *setting.context;
    if (setting.onInput() || context.hasInput || !foldsInto(setting.form.shape, context.observedShape))
        return {};
    return {{"output-folded", asParameters(context.observedShape)}};
}

Step folding(const Form& form, const Shape& shape) {
    const auto sum = [whole = Indexer(form.shape), folded = Indexer(shape), width = form.width(),
                      turns = subsetsOf(longAxes(form.shape))](const View& before, Index part) {
        const Coordinates cell = folded.cell(part / width);
        double total = before[whole.offset(cell) * width + part % width];
        for (const AxisSet axes : turns) {
            Coordinates beyond = cell;
            for (int axis = 0; axis < maxRank; ++axis)
                beyond[axis] += has(axes, axis) ? folded.lengths[axis] : 0;
            if (whole.contains(beyond))
                total += before[whole.offset(beyond) * width + part % width];
        }
        return total;
    };
    Step step(form.rearranged(shape), sum);
    step.gain = 2;
    return step;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    if (mistake.form == "output-folded" && foldsInto(form.shape, shapeIn(mistake)))
        return Effect{.output = folding(form, shapeIn(mistake))};
    if (mistake.form != "output-head")
        return std::nullopt;
    const Index head = integerAt(mistake, 0, 1, form.cells()) * form.width();
    const auto source = [head](Index part) { return part < head ? Source{Source::unscored, 0} : Source{part}; };
    return Effect{.output = Step(form, source), .fittedNumbers = 1, .choices = static_cast<double>(form.cells())};
}

/// Every value of a head is off, by about the signal's own size, and the rest is right.
Offers infer(const Trial& trial) {
    const Form form = trial.program().form();
    const bool isSignal = trial.program().plan().isInverse() && rankOf(form.shape) == 1;
    if (trial.problem().hasInput() || trial.program().length() > 0 || !isSignal || !isWhole(trial))
        return {};
    const View right = trial.predicted();
    const View seen = trial.observedBuffer();
    const double slack = trial.allowance().ofOneNumber() + 2 * trial.observed().rmsUnit();
    Index head = 0;
    double added = 0;
    double shown = 0;
    double meant = 0;
    for (; head < form.cells(); ++head) {
        const Complex difference = seen.cell(head, form.complex) - right.cell(head, form.complex);
        if (!(std::abs(difference) > slack) || seen.cell(head, form.complex) == Complex())
            break;
        added += std::norm(difference);
        shown += std::norm(seen.cell(head, form.complex));
        meant += std::norm(right.cell(head, form.complex));
    }
    constexpr Index shortestHead = 3;
    if (head < shortestHead || 2 * head > form.cells())
        return {};
    // The head of a linear convolution builds up from nothing, and a circular one's is as large as the rest.
    const double rms = trial.run()->rms * std::sqrt(static_cast<double>(head * form.width()));
    const bool fillsUp = shown > meant && std::sqrt(shown) < 2 * rms && std::sqrt(added) > rms / 5;
    if (!fillsUp)
        return {};
    return {{"output-head", parametersOf(head)}};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-folded")
        return {.summary = fmt::format("This is a circular convolution of size {} where a linear one of size {} was "
                                       "meant: the tail is added onto the head.",
                                       formatShape(shapeIn(mistake)), formatShape(setting.form.shape)),
                .remedy = fmt::format("Pad both signals with zeros to at least {} before you transform them.",
                                      formatShape(setting.form.shape))};
    const Index head = integerAt(mistake, 0, 1, setting.form.cells());
    return {.summary = fmt::format("Only the first {} values are off, as in a circular convolution with a kernel of {} "
                                   "values, whose tail is added onto its head.",
                                   head, head + 1),
            .remedy = fmt::format("If this is a convolution, pad both signals with zeros to at least {} before you "
                                  "transform them.",
                                  setting.form.cells() + head),
            .highlight = {"The head", {}, cellRange(0, head)},
            .proof = "All other values are right. The expected array lacks the tail, so what was added can't be "
                     "checked: give the full convolution to prove it."};
}

} // namespace

Cause cause() {
    return {.id = "wraparound",
            .place = 105,
            .title = "a circular convolution where a linear one was meant",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::wraparound
