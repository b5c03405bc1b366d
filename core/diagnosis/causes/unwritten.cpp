#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"

#include <bit>
#include <cmath>

// Forms:
//   output-filled (first, re, im)   From this cell on, the buffer holds that value.
//   output-nan (first)              From this cell on, it holds NaN or infinity.
//   plan-skipped                    A complex buffer still holds the input.
//   input-fill (value, (first, count)...)   These runs of the input's parts were never set, and hold that value.
namespace ffti::causes::unwritten {
namespace {

/// What debug heaps and stacks put in memory that was never set, or was freed.
constexpr std::array<std::uint32_t, 8> fillWords{0xCDCDCDCD, 0xCCCCCCCC, 0xDDDDDDDD, 0xFDFDFDFD,
                                                 0xFEEEFEEE, 0xBAADF00D, 0xDEADBEEF, 0x7F7F7F7F};

std::array<double, 2> valuesOf(std::uint32_t word) {
    return {std::bit_cast<float>(word), std::bit_cast<double>(std::array{word, word})};
}

Effect fillingInput(const Mistake& mistake, const Form& form) {
    std::vector<std::pair<Index, Index>> runs;
    for (std::size_t pair = 1; pair < mistake.parameters.size(); pair += 2)
        runs.emplace_back(integerAt(mistake, pair, 0, form.parts() - 1), integerAt(mistake, pair + 1, 1, form.parts()));
    const auto source = [runs, value = numberAt(mistake, 0)](Index part) {
        for (const auto& [first, count] : runs)
            if (part >= first && part < first + count)
                return Source{Source::constant, value};
        return Source{part};
    };
    const double places = std::pow(static_cast<double>(form.parts()), static_cast<double>(runs.size()));
    return {.input = Step(form, source), .choices = 2 * fillWords.size() * places};
}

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
    if (mistake.form == "input-fill")
        return fillingInput(mistake, setting.form);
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
    const bool zeros = fill == Complex();
    // A tail of zeros is predicted like any other value, so that a stray in it shows.
    const Index marker = zeros && first > 0 ? Source::constant : Source::unscored;
    const auto source = [=](Index part) {
        return part < first ? Source{part} : Source{marker, part % width == 0 ? fill.real() : fill.imag()};
    };
    const bool fittedValue = !zeros && mistake.form == "output-filled";
    return Effect{.output = Step(setting.form, source),
                  .fittedNumbers = (first > 0 ? 1 : 0) + (fittedValue ? 1 : 0),
                  .choices = first == 0 ? 1 : static_cast<double>(setting.form.cells()),
                  .selfEvident = first == 0,
                  .locatesOnly = true};
}

/// A whole number, or bytes that make a number far from any result. Another constant is more likely a result itself.
bool isUsualFill(double value, double resultRms) {
    constexpr double farOff = 1e6;
    const double size = std::abs(value);
    return (size == std::floor(size) && size < farOff) || size > farOff * resultRms || size < resultRms / farOff;
}

/// The closing run of the observed values, if at least that many of them should have been something else.
Offers fillOf(const Trial& trial, Index leastWrong) {
    const ObservedResult& observed = trial.observed();
    const Form form = trial.program().form();
    const Index start = observed.fillStart();
    // A whole result of bare zeros isn't taken as cut to whole numbers.
    const bool exact = start == 0 && observed.isPrinted() && observed.dataset().printing->integers;
    Index wrong = 0;
    for (Index cell = start; cell < observed.parts().size() && wrong < leastWrong; cell += observed.width())
        for (Index part = cell; part < cell + observed.width(); ++part) {
            const double predicted = trial.predictionFor(part);
            const double slack = trial.allowance().ofOneNumber() + (exact ? 0 : observed.unit(part));
            if (std::isfinite(predicted + slack) && !(std::abs(observed.parts()[part] - predicted) <= slack)) {
                ++wrong;
                break;
            }
        }
    if (wrong < leastWrong)
        return {};
    const Index first = start == observed.known(0) ? 0 : bufferPart(trial.reading(), start) / form.width();
    const Complex fill = observed.dataset().values.at(start / observed.width());
    // Bin 0 survives most mistakes, so it alone doesn't show where the writing stopped.
    if (first == 1 && fill == Complex())
        return {};
    // Infinities alone are an overflow.
    if (first == 0 && std::isinf(fill.real()) && !std::isnan(fill.imag()))
        return {};
    if (!std::isfinite(fill.real()) || !std::isfinite(fill.imag()))
        return {{"output-nan", parametersOf(first)}};
    if (first == 0 && !isUsualFill(fill.real(), trial.run()->rms))
        return {};
    return {{"output-filled", parametersOf(first, fill.real(), fill.imag())}};
}

Offers amend(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    if (trial.roughScale() != 1 || observed.fillStart() <= observed.known(0))
        return {};
    // One wrong value is a stray, unless it lies in a longer run.
    const bool isRun = observed.parts().size() - observed.fillStart() > observed.width();
    return fillOf(trial, isRun ? 1 : 2);
}

/// A fill pattern is huge, so it shows in the implied input even where it drowns the rest.
Offers fillInInput(const Trial& trial) {
    constexpr double leastGrowth = 100;
    constexpr std::size_t mostRuns = 8;
    if (trial.fit().error < leastGrowth || trial.knownShare() < 1 || trial.impliedInput() == nullptr)
        return {};
    const Parts& implied = *trial.impliedInput();
    const double noise = 1e-4 * rmsOf(implied) + 4 * impliedNoise(trial, 1);
    Offers offers;
    for (const std::uint32_t word : fillWords)
        for (const double value : valuesOf(word)) {
            Offer found{"input-fill", {value}};
            bool inRun = false;
            for (Index part = 0; std::abs(value) > 10 * noise && part < implied.size(); ++part) {
                const bool filled = std::abs(implied[part] - value) <= noise;
                if (filled && !inRun)
                    found.parameters.insert(found.parameters.end(), {static_cast<double>(part), 0});
                if (filled)
                    ++found.parameters.back();
                inRun = filled;
            }
            if (found.parameters.size() > 1 && found.parameters.size() <= 1 + 2 * mostRuns)
                offers.push_back(std::move(found));
        }
    return offers;
}

/// A tail of zeros that one stray value breaks.
Offers brokenTail(const Trial& trial) {
    const Form form = trial.program().form();
    const View observed = trial.observedBuffer();
    if (!isWhole(trial) || trial.reading() != Reading::Parts)
        return {};
    Index first = form.cells();
    const auto skipZeros = [&] {
        while (first > 0 && observed.cell(first - 1, form.complex) == Complex())
            --first;
    };
    skipZeros();
    const Index stray = --first;
    skipZeros();
    constexpr Index shortestTail = 4;
    if (first <= 0 || first == stray || form.cells() - first < shortestTail)
        return {};
    return {{"output-filled", parametersOf(first, 0, 0)}};
}

Offers infer(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    if (Offers tail = brokenTail(trial); !tail.empty() && trial.fit().error < 100)
        return tail;
    if (trial.program().length() > 0)
        return {};
    if (observed.fillStart() > observed.known(0))
        return fillInInput(trial);
    // A few zeros are also what a tone at another frequency starts with.
    const double value = observed.parts()[observed.known(0)];
    return fillOf(trial, !std::isfinite(value) || (isWhole(trial) && value == 0) ? 1 : 3);
}

Wording describeInputFill(const Mistake& mistake, const Form& form) {
    Highlight highlight{"Never set"};
    Index parts = 0;
    for (std::size_t pair = 1; pair < mistake.parameters.size(); pair += 2) {
        const Index first = integerAt(mistake, pair, 0, form.parts() - 1);
        const Index count = integerAt(mistake, pair + 1, 1, form.parts());
        parts += count;
        for (const Index cell : cellRange(first / form.width(), (first + count - 1) / form.width() + 1))
            highlight.inputCells.push_back(cell);
    }
    return {.summary = fmt::format("{} of the input, the first in sample {}, held {}: a debug build's fill for memory "
                                   "that was never set.",
                                   counted(parts, "number"), formatCell(highlight.inputCells.at(0), form.shape),
                                   formatValue(numberAt(mistake, 0))),
            .remedy = "Set every number of the input, imaginary parts too, before the transform.",
            .highlight = highlight};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "input-fill")
        return describeInputFill(mistake, setting.form);
    const Index cells = setting.form.cells();
    const auto bytes = cells * static_cast<Index>(bytesOf(setting.plan.outputType()));
    Wording wording{.remedy = fmt::format("Check that the transform ran without an error on a filled input, and keep "
                                          "all {} values of its result, which are {} bytes.",
                                          cells, bytes),
                    .changesCall = true};
    if (mistake.form == "plan-skipped") {
        wording.summary = fmt::format("The transform never ran: the buffer still holds the {} input values.", cells);
        return wording;
    }
    const Index first = integerAt(mistake, 0, 0, cells - 1);
    const bool finite = mistake.form == "output-filled";
    const std::string fill = finite ? formatValue(fillIn(mistake)) : "NaN or infinite";
    wording.highlight = {"Never written", {}, cellRange(first, elementCount(setting.context->intended.outputShape()))};
    if (first > 0) {
        wording.summary =
            fmt::format("Only the first {} of {} values were written; the rest are all {}.", first, cells, fill);
        return wording;
    }
    wording.summary =
        fmt::format("Every value is {}: the result was never written, or the input was {} when the transform ran.",
                    fill, finite ? "wiped" : "spoilt by a NaN");
    wording.proof = fmt::format("The intended result is not all {}.", fill);
    return wording;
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
