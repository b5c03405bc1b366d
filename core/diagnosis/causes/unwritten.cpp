#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>

// Forms:
//   output-filled (first, re, im)   From this cell on, the buffer holds that value.
//   output-nan (first)              From this cell on, it holds NaN or infinity.
//   plan-skipped                    A complex buffer still holds the input.
namespace ffti::causes::unwritten {
namespace {

Offers offer(const Setting& setting) {
    if (setting.plan != setting.context->intended || !setting.isNatural())
        return {};
    if (setting.onInput())
        return {{"plan-skipped", {}, Rarity::Rare}};
    Offers offers{{"output-filled", {0, 0, 0}, Rarity::Unsearched, "Result never written"}};
    if (const Index cells = setting.form.cells(); cells >= 12)
        offers.insert(offers.begin(), {"output-filled", parametersOf(cells * 3 / 4, 0, 0), Rarity::Unsearched,
                                       "Last quarter of the result never written"});
    return offers;
}

Complex fillIn(const Mistake& mistake) {
    return mistake.form == "output-nan" ? Complex(notANumber, notANumber)
                                        : Complex(numberAt(mistake, 1), numberAt(mistake, 2));
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-skipped" && setting.plan.kind == Kind::C2C) {
        Effect effect{.plan = setting.plan};
        effect.plan->axes.clear();
        return effect;
    }
    if (mistake.form != "output-filled" && mistake.form != "output-nan")
        return std::nullopt;
    const Index width = setting.form.width();
    const Index first = integerAt(mistake, 0, 0, setting.form.cells() - 1) * width;
    const Complex fill = fillIn(mistake);
    return Effect{.output = Step(setting.form,
                                 [=](Index part) {
                                     return part < first ? Source{part}
                                                         : Source{Source::unscored,
                                                                  part % width == 0 ? fill.real() : fill.imag()};
                                 }),
                  .freeParameters = fill == Complex() || mistake.form == "output-nan" ? 0 : 1,
                  .choices = first == 0 ? 1 : static_cast<double>(setting.form.cells()),
                  .selfEvident = first == 0};
}

/// The closing run of the observed values, if at least that many of them should have been something else.
Offers fillOf(const Trial& trial, Index leastWrong) {
    const ObservedResult& observed = trial.observed();
    const Form form = trial.program().form();
    const Index start = observed.fillStart();
    Index wrong = 0;
    for (Index cell = start; cell < observed.parts().size() && wrong < leastWrong; cell += observed.width())
        for (Index part = cell; part < cell + observed.width(); ++part) {
            const double predicted = trial.predictionFor(part);
            const double slack = trial.allowance().floor() + observed.unit(part);
            if (std::isfinite(predicted + slack) && !(std::abs(observed.parts()[part] - predicted) <= slack)) {
                ++wrong;
                break;
            }
        }
    if (wrong < leastWrong)
        return {};
    const Index first = start == observed.known(0) ? 0 : bufferPart(trial.reading(), start) / form.width();
    const Complex fill = observed.dataset().values.at(start / observed.width());
    if (!std::isfinite(fill.real()) || !std::isfinite(fill.imag()))
        return {{"output-nan", parametersOf(first)}};
    return {{"output-filled", parametersOf(first, fill.real(), fill.imag())}};
}

Offers amend(const Trial& trial) {
    return trial.roughScale() == 1 && trial.observed().fillStart() > trial.observed().known(0) ? fillOf(trial, 2)
                                                                                               : Offers();
}

Offers infer(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    if (trial.program().length() > 0 || observed.fillStart() > observed.known(0))
        return {};
    // A few zeros are also what a tone at another frequency starts with.
    const bool whole = observed.extent(trial.reading()) >= trial.program().form().parts() &&
                       observed.knownCount() == observed.parts().size();
    const double value = observed.parts()[observed.known(0)];
    return fillOf(trial, !std::isfinite(value) || (whole && value == 0) ? 1 : 3);
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Index cells = setting.form.cells();
    const auto bytes = cells * static_cast<Index>(bytesOf(setting.plan.outputType()));
    const Fixes fixes{
        fmt::format(
            "Check what cufftExec returns, synchronise the stream, and copy back all {} bytes from the output pointer.",
            bytes),
        fmt::format("Plan first and fill the input afterwards, since FFTW_MEASURE overwrites both arrays. Then call "
                    "fftw_execute, and read all {} values.",
                    cells),
        "The transform returns a new array: assign all of it, as in out[...] = np.fft.fftn(x).",
        "The transform returns a new array: assign all of it, as in out = fftn(x).",
        "Fill the input after planning, since FFTW.MEASURE overwrites it, and apply the plan with mul!(out, plan, x)."};
    if (mistake.form == "plan-skipped")
        return {fmt::format("The transform never ran: the buffer still holds the {} input values.", cells), fixes};
    const Index first = integerAt(mistake, 0, 0, cells - 1);
    const bool finite = mistake.form == "output-filled";
    const std::string fill = finite ? formatValue(fillIn(mistake)) : "NaN or infinite";
    const Index intendedCells = elementCount(setting.context->intended.outputShape());
    if (first > 0)
        return {fmt::format("Only the first {} of {} values were written; the rest are all {}.", first, cells, fill),
                fixes,
                {"Never written", {}, cellRange(first, intendedCells)}};
    return {fmt::format("Every value is {}: the result was never written, or the input was {} when the transform ran.",
                        fill, finite ? "wiped" : "spoilt by a NaN"),
            fixes,
            {"Never written", {}, cellRange(0, intendedCells)}};
}

} // namespace

Cause cause() {
    return {.id = "unwritten",
            .place = 170,
            .title = "a result that was never written",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend,
            .infer = infer};
}

} // namespace ffti::causes::unwritten
