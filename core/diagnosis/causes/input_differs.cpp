#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/fit/input_changes.h"
#include "core/diagnosis/fit/taper.h"
#include "core/diagnosis/model/phrases.h"
#include "core/signals/window.h"

#include <cmath>
#include <set>

// In a set of axes, bit i stands for axis i. Forms:
//   input-samples (offset, re, im)...   These amounts are added to a few cells.
//   input-offset (re, im)               This is added to every cell.
//   input-short (count)                 Only the first cells arrived, and the rest are 0.
//   input-slip (first, step, re, im)    From this cell on, each holds the one `step` later. A cell past the end has
//                                       that value.
//   input-quantised (step of re, step of im, cuts)   See Quantisation.
//   input-window (window, symmetric, set)   A Window, by its number.
//   input-taper (set, weights...)           Any weights, for each index of each of those axes in turn.
//   output-window, output-taper             The same on the signal that an inverse transform gives back.
namespace ffti::causes::input_differs {
namespace {

Window windowIn(const Mistake& mistake) {
    return static_cast<Window>(integerAt(mistake, 0, 1, std::ssize(namesOf(Window{})) - 1));
}

/// A step that multiplies each cell by weight(axis, index) for each of the axes.
template <typename Weight>
Step weighting(const Form& form, AxisSet axes, Weight weight) {
    return movingCells(form, [=, indexer = Indexer(form.shape)](const Coordinates& cell) {
        double factor = 1;
        for (int axis = 0; axis < indexer.rank; ++axis)
            if (has(axes, axis))
                factor *= weight(axis, cell[axis]);
        return Origin{indexer.offset(cell), factor, factor};
    });
}

Step windowing(const Mistake& mistake, const Form& form) {
    const Window window = windowIn(mistake);
    const Index symmetric = integerAt(mistake, 1, 0, 1);
    const AxisSet axes = axesAt(mistake, 2, rankOf(form.shape)) & longAxes(form.shape);
    const Coordinates lengths = Indexer(form.shape).lengths;
    // Most windows are rejected on a few values, so a long axis isn't worth a table.
    constexpr Index longestTable = 4096;
    const auto table = std::make_shared<Taper>();
    for (const int axis : axesIn(axes))
        for (Index n = 0; n < lengths[axis] && lengths[axis] <= longestTable; ++n)
            table->weights[axis].push_back(windowWeight(window, n, lengths[axis] - symmetric));
    return weighting(form, axes, [=](int axis, Index n) {
        const auto& weights = table->weights[axis];
        return weights.empty() ? windowWeight(window, n, lengths[axis] - symmetric) : weights[n];
    });
}

Taper taperIn(const Mistake& mistake, const Form& form) {
    Taper taper;
    std::size_t next = 1;
    for (const int axis : axesIn(axesAt(mistake, 0, rankOf(form.shape))))
        for (Index n = 0; n < form.shape[axis]; ++n)
            taper.weights[axis].push_back(numberAt(mistake, next++));
    return taper;
}

Effect tapering(const Mistake& mistake, const Setting& setting) {
    const AxisSet axes = axesAt(mistake, 0, rankOf(setting.form.shape));
    const auto taper = std::make_shared<const Taper>(taperIn(mistake, setting.form));
    Effect effect = Effect::of(
        setting, weighting(setting.form, axes, [taper](int axis, Index n) { return taper->weights[axis][n]; }));
    for (const int axis : axesIn(axes)) {
        const Index length = setting.form.shape[axis];
        effect.fittedNumbers += length < shortestSmoothTaper ? length / 2 + 1 : 2;
    }
    return effect;
}

Step slipping(const Mistake& mistake, const Form& form) {
    const Index step = integerAt(mistake, 1, -1, 1) * form.width();
    const Index first = integerAt(mistake, 0, step < 0 ? 1 : 0, form.cells() - 1) * form.width();
    const std::array next{numberAt(mistake, 2), numberAt(mistake, 3)};
    return {form, [=, size = form.parts()](Index part) {
                const Index from = part < first ? part : part + step;
                return from < size ? Source{from} : Source{Source::constant, next[from - size]};
            }};
}

Quantisation quantisationIn(const Mistake& mistake) {
    return {{numberAt(mistake, 0), numberAt(mistake, 1)}, integerAt(mistake, 2, 0, 1) == 1};
}

/// The axes along which a window may lie here.
AxisSet windowedAxes(const Setting& setting) {
    const Transform& plan = setting.plan;
    const bool holdsSignal = setting.onInput() || (plan.isInverse() && setting.form == outputForm(plan));
    if (!holdsSignal || plan.shape != setting.context->intended.shape)
        return 0;
    return setOf(plan.axes) & longAxes(setting.form.shape);
}

Offers offer(const Setting& setting) {
    const AxisSet all = windowedAxes(setting);
    Offers offers;
    if (all == 0)
        return offers;
    for (const auto& [window, name] : namesOf(Window{}))
        for (const AxisSet axes : likelySubsetsOf(all))
            for (const int symmetric : {1, 0}) {
                const bool usual = axes == all && setting.onInput() && window <= Window::Blackman;
                if (window != Window::None && (axes == all || axesIn(axes).size() == 1))
                    offers.push_back({setting.named("window"), parametersOf(window, symmetric, axes),
                                      usual ? Rarity::Uncommon : Rarity::Rare});
            }
    if (!setting.onInput())
        return offers;
    offers[0].title = "A Hann window on the input";
    const Index cells = setting.form.cells();
    offers.push_back({"input-samples", parametersOf(cells / 3, 1, 0), Rarity::Unsearched, "One sample changed"});
    for (const Index share : {2, 4, 8})
        if (cells / share > 1)
            offers.push_back({"input-short", parametersOf(cells / share), share == 2 ? Rarity::Uncommon : Rarity::Rare,
                              share == 2 ? "Only half of the input copied" : ""});
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    const auto cells = static_cast<double>(form.cells());
    if (formName(mistake) == "window")
        return Effect::of(setting, windowing(mistake, form));
    if (formName(mistake) == "taper")
        return tapering(mistake, setting);
    if (mistake.form == "input-samples") {
        const Index count = std::ssize(mistake.parameters) / 3;
        return Effect{.input = addingToCells(mistake, form),
                      .fittedNumbers = count,
                      .choices = std::pow(cells, static_cast<double>(count))};
    }
    if (mistake.form == "input-offset") {
        const std::array offset{numberAt(mistake, 0), numberAt(mistake, form.width() - 1)};
        return Effect{
            .input = changingNumbers(form, [offset](double value, Index part) { return value + offset[part % 2]; }),
            .fittedNumbers = 1};
    }
    if (mistake.form == "input-slip")
        return Effect{.input = slipping(mistake, form), .fittedNumbers = 1, .choices = 2 * cells};
    if (mistake.form == "input-quantised") {
        const auto quantise = [quantised = quantisationIn(mistake), width = form.width()](double value, Index part) {
            return quantised(value, part % width);
        };
        const auto isFitted = [](double step) { return step != 0 && step != 1; };
        const bool fitted = std::ranges::any_of(quantisationIn(mistake).steps, isFitted);
        return Effect{.input = changingNumbers(form, quantise),
                      .fittedNumbers = fitted ? 1 : 0,
                      .inputStep = std::ranges::max(quantisationIn(mistake).steps),
                      .choices = fitted ? 512.0 : 2.0};
    }
    if (mistake.form != "input-short")
        return std::nullopt;
    const Index kept = integerAt(mistake, 0, 0, form.cells()) * form.width();
    const auto source = [kept](Index part) { return part < kept ? Source{part} : Source{Source::constant, 0}; };
    return Effect{.input = Step(form, source), .choices = cells, .selfEvident = kept == 0};
}

/// A taper has a weight for every sample, so only its smoothness speaks for it. After another mistake, a
/// smooth signal would always seem to have one.
bool takesTaper(const Trial& trial) {
    return trial.knownShare() == 1 && trial.program().length() == 0;
}

std::optional<Offer> taperOn(const Setting& setting, const View& plain, const View& tapered, double noise) {
    const auto taper = smoothTaperBetween(plain, tapered, setting.form, windowedAxes(setting), noise);
    if (!taper)
        return std::nullopt;
    // One that is all but flat is a scale.
    const auto varies = [](const std::vector<double>& weights) {
        return !weights.empty() && std::ranges::min(weights) < 0.95 * std::ranges::max(weights);
    };
    if (std::ranges::none_of(taper->weights, varies))
        return std::nullopt;
    Offer found{setting.named("taper"), {0}};
    for (int axis = 0; axis < maxRank; ++axis) {
        found.parameters[0] += taper->weights[axis].empty() ? 0 : 1 << axis;
        found.parameters.insert(found.parameters.end(), taper->weights[axis].begin(), taper->weights[axis].end());
    }
    return found;
}

Offers changesOfInput(const Trial& trial) {
    const InputChanges changes(trial);
    Offers offers;
    if (const auto offset = changes.constantOffset())
        offers.push_back({"input-offset",
                          {offset->real(), offset->imag()},
                          trial.program().plan().isInverse() ? Rarity::Uncommon : Rarity::Common});
    if (const auto kept = changes.shortCopy())
        offers.push_back({"input-short", parametersOf(*kept), Rarity::Uncommon});
    if (const auto quantised = changes.quantisation())
        offers.push_back({"input-quantised", parametersOf(quantised->steps[0], quantised->steps[1], quantised->cuts),
                          Rarity::Uncommon});
    Offer samples{"input-samples"};
    for (const auto& [cell, by] : changes.changedSamples())
        samples.parameters.insert(samples.parameters.end(), {static_cast<double>(cell), by.real(), by.imag()});
    if (!samples.parameters.empty())
        offers.push_back(std::move(samples));
    if (const auto slip = changes.slip())
        offers.push_back({"input-slip", parametersOf(slip->first, slip->step, slip->next.real(), slip->next.imag()),
                          Rarity::Uncommon});
    // Any of those is a taper of sorts, and the plainer thing to say.
    if (!offers.empty() || !takesTaper(trial))
        return offers;
    if (auto taper = taperOn(trial.program().next(BufferId::Input), {&trial.planInput()}, {trial.impliedInput()},
                             8 * impliedNoise(trial, 1)))
        offers.push_back(std::move(*taper));
    return offers;
}

/// Beside a large value, rounding hides the steps of the implied input. Whole numbers are still worth a try.
Offers hiddenCasts(const Trial& trial) {
    if (trial.program().length() > 0 || !trial.problem().hasInput())
        return {};
    const bool stepsShow = impliedNoise(trial, 1) < 0.01;
    const bool isWithinOne =
        trial.fit().errorBeyondDigits * trial.run()->rms * backwardGain(trial.program().plan()) < 1;
    if (stepsShow || !isWithinOne)
        return {};
    // An input that the cast would flatten looks the same under any mistake that loses its small bins.
    const Parts& input = trial.planInput();
    const Index width = inputForm(trial.program().plan()).width();
    std::set<double> levels;
    for (Index part = 0; part < input.size() && levels.size() < 3; part += width)
        if (std::isfinite(input[part]))
            levels.insert(std::floor(input[part]));
    if (levels.size() < 3)
        return {};
    return {{"input-quantised", {1, 1, 1}, Rarity::Uncommon}, {"input-quantised", {1, 1, 0}, Rarity::Uncommon}};
}

/// As a whole result that was never written looks, and can't be told from it.
bool isAllZeros(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    const bool blank =
        observed.fillStart() == 0 && observed.parts()[0] == 0 && observed.parts()[observed.width() - 1] == 0;
    return blank && trial.program().length() == 0 && isWhole(trial) && !trial.fit().digitsTooCoarse;
}

Offers infer(const Trial& trial) {
    if (isAllZeros(trial))
        return {{"input-short", {0}, Rarity::Uncommon}};
    if (trial.impliedInput() == nullptr)
        return {};
    Offers offers = changesOfInput(trial);
    if (std::ranges::count(offers, "input-quantised", &Offer::form) == 0)
        std::ranges::move(hiddenCasts(trial), std::back_inserter(offers));
    const Setting result = trial.program().next(BufferId::Output);
    if (windowedAxes(result) == 0 || !takesTaper(trial))
        return offers;
    const double noise = 2 * (trial.allowance().ofOneNumber() + trial.observed().rmsUnit());
    if (auto found = taperOn(result, trial.predicted(), trial.observedBuffer(), noise))
        offers.push_back(std::move(*found));
    return offers;
}

Wording describeTaper(const Mistake& mistake, const Setting& setting) {
    const int rank = rankOf(setting.form.shape);
    std::string taper;
    AxisSet axes = 0;
    if (formName(mistake) == "window") {
        std::string name = nameOf(windowIn(mistake));
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
        taper = fmt::format("a {} {} window", integerAt(mistake, 1, 0, 1) == 1 ? "symmetric" : "periodic", name);
        axes = axesAt(mistake, 2, rank);
    } else {
        axes = axesAt(mistake, 0, rank);
        std::array<double, 3> marks{1, 1, 1};
        for (const auto& weights : taperIn(mistake, setting.form).weights)
            for (std::size_t mark = 0; mark < marks.size() && !weights.empty(); ++mark)
                marks[mark] *= weights[std::min(weights.size() * mark / 2, weights.size() - 1)];
        taper = fmt::format("a smooth taper ({:.3g} at the start, {:.3g} in the middle, {:.3g} at the end)", marks[0],
                            marks[1], marks[2]);
    }
    const std::string where = rank > 1 ? " along " + axesPhrase(axes) : "";
    if (setting.onInput())
        return {.summary = fmt::format("The input was multiplied by {}{}.", taper, where),
                .remedy = "Take the window out of the code that fills the input: no FFT applies one by itself."};
    return {.summary = fmt::format("The signal came back multiplied by {}{}.", taper, where),
            .remedy = "Don't window the signal before its forward transform: the inverse doesn't take a window off."};
}

Wording describeSamples(const Mistake& mistake, const Form& form) {
    Highlight highlight{"The samples that differ"};
    std::vector<std::string> changes;
    for (std::size_t first = 0; first < mistake.parameters.size(); first += 3) {
        highlight.inputCells.push_back(integerAt(mistake, first, 0, form.cells() - 1));
        changes.push_back(fmt::format("{} by {}", formatCell(highlight.inputCells.back(), form.shape),
                                      formatValue({numberAt(mistake, first + 1), numberAt(mistake, first + 2)})));
    }
    return {.summary = fmt::format("This is the transform of an input that differs in {}: at {}.",
                                   counted(std::ssize(changes), "sample"), listed(changes)),
            .remedy = "Look at those samples just before the transform, and find what changed them.",
            .highlight = highlight};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    if (formName(mistake) == "window" || formName(mistake) == "taper")
        return describeTaper(mistake, setting);
    if (mistake.form == "input-offset")
        return {.summary = fmt::format("The input had {} added to every value, so only the first value is off.",
                                       formatValue({numberAt(mistake, 0), numberAt(mistake, 1)})),
                .remedy = "Leave the input's mean as it is: look for a mean that is removed, or unsigned samples "
                          "taken as signed."};
    if (mistake.form == "input-quantised") {
        const Quantisation quantised = quantisationIn(mistake);
        const double step = std::max(quantised.steps[0], quantised.steps[1]);
        return {.summary = fmt::format("The input's samples were {} to {}.", quantised.cuts ? "cut" : "rounded",
                                       step == 1 ? "whole numbers" : fmt::format("multiples of {:.6g}", step)),
                .remedy =
                    "Keep the samples in floating point: look for an integer type on their way to the transform."};
    }
    if (mistake.form == "input-slip") {
        const bool lost = numberAt(mistake, 1) > 0;
        const Index first = integerAt(mistake, 0, lost ? 0 : 1, form.cells() - 1);
        return {.summary = fmt::format("Sample {} of the input was {}, so all after it came one place {}.",
                                       formatCell(lost ? first : first - 1, form.shape), lost ? "lost" : "repeated",
                                       lost ? "early" : "late"),
                .remedy = "Look at how the input's buffer is filled, above all where two blocks meet.",
                .highlight = {"The samples that slipped", cellRange(first, form.cells())}};
    }
    if (mistake.form != "input-short")
        return describeSamples(mistake, form);
    const Index kept = integerAt(mistake, 0, 0, form.cells());
    if (kept == 0)
        return {.summary = "The input was all zeros when the transform ran.",
                .remedy = "Fill the input after planning, and before the transform.",
                .proof = "Every observed value is 0, as the transform of zeros is."};
    const auto bytes = form.cells() * static_cast<Index>(bytesOf(setting.plan.inputType()));
    return {.summary = fmt::format("Only the first {} of the input's {} values arrived, and the rest were zeros.", kept,
                                   form.cells()),
            .remedy = fmt::format("Copy all {} values of the input, which are {} bytes.", form.cells(), bytes),
            .highlight = {"The values that never arrived", cellRange(kept, form.cells())}};
}

} // namespace

Cause cause() {
    return {.id = "input-differs",
            .place = 160,
            .title = "an input with a few samples changed, an offset, a taper or a short copy",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::input_differs
