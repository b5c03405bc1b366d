#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"
#include "core/signals/window.h"

#include <cmath>

// Forms:
//   input-samples (offset, re, im)...   These amounts are added to a few cells.
//   input-offset (re, im)               This is added to every cell.
//   input-short (count)                 Only the first cells arrived, and the rest are 0.
//   input-window (window, symmetric, set)   A Window, by its number, along a set of axes; bit i stands for axis i.
namespace ffti::causes::input_differs {
namespace {

constexpr Index mostSamples = 8;

Window windowIn(const Mistake& mistake) {
    return static_cast<Window>(integerAt(mistake, 0, 1, std::ssize(namesOf(Window{})) - 1));
}

Step windowing(const Mistake& mistake, const Form& form) {
    const Window window = windowIn(mistake);
    const Index symmetric = integerAt(mistake, 1, 0, 1);
    const AxisSet axes = axesAt(mistake, 2, rankOf(form.shape)) & longAxes(form.shape);
    const Indexer grid(form.shape);
    // Most windows are rejected on a few values, so a long axis isn't worth a table.
    constexpr Index longestTable = 4096;
    std::array<std::vector<double>, maxRank> tables;
    for (const int axis : axesIn(axes))
        for (Index n = 0; n < grid.lengths[axis] && grid.lengths[axis] <= longestTable; ++n)
            tables[axis].push_back(windowWeight(window, n, grid.lengths[axis] - symmetric));
    return movingCells(form, [=](const Coordinates& cell) {
        double weight = 1;
        for (int axis = 0; axis < maxRank; ++axis)
            if (has(axes, axis))
                weight *= tables[axis].empty() ? windowWeight(window, cell[axis], grid.lengths[axis] - symmetric)
                                               : tables[axis][cell[axis]];
        return Origin{grid.offset(cell), weight, weight};
    });
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    const AxisSet all = setOf(plan.axes) & longAxes(setting.form.shape);
    Offers offers;
    if (!setting.onInput() || all == 0 || plan.shape != setting.context->intended.shape)
        return offers;
    for (const auto& [window, name] : namesOf(Window{}))
        for (const AxisSet axes : subsetsOf(all))
            for (const int symmetric : {1, 0})
                if (window != Window::None && (axes == all || axesIn(axes).size() == 1))
                    offers.push_back({"input-window", parametersOf(window, symmetric, axes),
                                      axes == all && window <= Window::Hamming ? Rarity::Uncommon : Rarity::Rare});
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
    if (mistake.form == "input-window")
        return Effect{.input = windowing(mistake, form)};
    if (mistake.form == "input-samples") {
        const Index count = std::ssize(mistake.parameters) / 3;
        return Effect{.input = addingToCells(mistake, form),
                      .freeParameters = count * form.width(),
                      .choices = std::pow(cells, static_cast<double>(count))};
    }
    if (mistake.form == "input-offset") {
        const std::array offset{numberAt(mistake, 0), numberAt(mistake, form.width() - 1)};
        return Effect{
            .input = Step(form, [offset](const View& before, Index part) { return before[part] + offset[part % 2]; }),
            .freeParameters = 1};
    }
    if (mistake.form != "input-short")
        return std::nullopt;
    const Index kept = integerAt(mistake, 0, 1, form.cells()) * form.width();
    return Effect{.input = Step(form,
                                [kept](Index part) {
                                    return part < kept ? Source{part} : Source{Source::constant, 0};
                                }),
                  .choices = cells};
}

/// The real input beside the one that the observed result implies.
struct Inputs {
    const Trial& trial;
    View given;
    View implied;
    Form form;
    Index cells;

    Complex givenAt(Index cell) const { return given.cell(cell, form.complex); }
    Complex impliedAt(Index cell) const { return implied.cell(cell, form.complex); }
};

double sizeOf(Complex value) {
    return std::abs(value.real()) + std::abs(value.imag());
}

std::optional<Offer> changedSamples(const Inputs& inputs, double scale, double noise) {
    std::vector<std::pair<double, Index>> largest;
    double least = noise;
    Index unchanged = 0;
    for (Index cell = 0; cell < inputs.cells; ++cell) {
        const double change = sizeOf(inputs.impliedAt(cell) / scale - inputs.givenAt(cell));
        unchanged += change <= noise && sizeOf(inputs.givenAt(cell)) > noise ? 1 : 0;
        if (change > least) {
            largest.insert(std::ranges::lower_bound(largest, std::pair(change, cell), std::greater{}), {change, cell});
            largest.resize(std::min<Index>(std::ssize(largest), mostSamples + 1));
            least = std::ssize(largest) > mostSamples ? largest.back().first : noise;
        }
    }
    // Unknown bins smear a change over its neighbours, and only the peak of one can be read.
    const double share = inputs.trial.knownShare();
    const Index count = share < 1 ? std::min<Index>(std::ssize(largest), 1) : std::ssize(largest);
    if (count == 0 ||
        (share == 1 && (count > std::clamp<Index>(inputs.cells / 6, 1, mostSamples) || unchanged < count)))
        return std::nullopt;
    Offer found{"input-samples"};
    for (Index i = 0; i < count; ++i) {
        const Index cell = largest[i].second;
        const Complex change = (inputs.impliedAt(cell) / scale - inputs.givenAt(cell)) / share;
        found.parameters.insert(found.parameters.end(), {static_cast<double>(cell), change.real(), change.imag()});
    }
    return found;
}

std::optional<Offer> shortCopy(const Inputs& inputs, double scale, double noise) {
    Index kept = inputs.cells;
    Index lost = 0;
    for (; kept > 0 && sizeOf(inputs.impliedAt(kept - 1) / scale) <= noise; --kept)
        lost += sizeOf(inputs.givenAt(kept - 1)) > 2 * noise ? 1 : 0;
    return kept > 1 && lost > 1 ? std::optional(Offer{"input-short", parametersOf(kept)}) : std::nullopt;
}

/// Fits implied = scale (given + offset).
std::optional<Offer> constantOffset(const Inputs& inputs) {
    const Index stride = inputs.cells / 4096 | 1;
    Complex givenMean;
    Complex impliedMean;
    double count = 0;
    for (Index cell = 0; cell < inputs.cells; cell += stride, ++count) {
        givenMean += inputs.givenAt(cell);
        impliedMean += inputs.impliedAt(cell);
    }
    givenMean /= count;
    impliedMean /= count;
    long double along = 0;
    long double spread = 0;
    for (Index cell = 0; cell < inputs.cells; cell += stride) {
        const std::complex<long double> given = inputs.givenAt(cell) - givenMean;
        const std::complex<long double> implied = inputs.impliedAt(cell) - impliedMean;
        along += given.real() * implied.real() + given.imag() * implied.imag();
        spread += given.real() * given.real() + given.imag() * given.imag();
    }
    const auto fitted = static_cast<double>(along / spread);
    const double scale = std::abs(fitted - 1) < 1e-3 ? 1 : fitted;
    const Complex offset = impliedMean / scale - givenMean;
    const double noise = 8 * impliedNoise(inputs.trial, scale);
    if (!std::isnormal(scale) || !(sizeOf(offset) > noise / std::sqrt(count)))
        return std::nullopt;
    for (Index cell = 0; cell < inputs.cells; cell += inputs.cells / 16 | 1)
        if (sizeOf(inputs.impliedAt(cell) / scale - inputs.givenAt(cell) - offset) > noise)
            return std::nullopt;
    return Offer{"input-offset", {offset.real(), offset.imag()}};
}

Offers infer(const Trial& trial) {
    if (trial.impliedInput() == nullptr)
        return {};
    const Form form = inputForm(trial.program().plan());
    const Inputs inputs{trial, {&trial.planInput()}, {trial.impliedInput()}, form, form.cells()};
    std::optional<Offer> found = constantOffset(inputs);
    if (const double scale = impliedScale(trial); !found && std::isnormal(scale)) {
        const double noise = 8 * impliedNoise(trial, scale);
        found = shortCopy(inputs, scale, noise);
        if (!found)
            found = changedSamples(inputs, scale, noise);
    }
    return found ? Offers{*found} : Offers();
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    const Fixes compare = framed("Look at the input just before the transform: ",
                                 {"copy it back with cudaMemcpy, and remember that C2R and in-place plans overwrite it",
                                  "fill it after planning, and remember that c2r and in-place plans overwrite it",
                                  "np.flatnonzero(x != expected_x) lists the samples that differ",
                                  "find(x ~= expected_x) lists the samples that differ",
                                  "findall(x .!= expected_x) lists the samples that differ"});
    if (mistake.form == "input-window") {
        const bool symmetric = integerAt(mistake, 1, 0, 1) == 1;
        std::string name = nameOf(windowIn(mistake));
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
        return {fmt::format("The input was multiplied by a {} {} window along {}.",
                            symmetric ? "symmetric" : "periodic", name,
                            axesPhrase(axesAt(mistake, 2, rankOf(form.shape)))),
                framed("Use the same window on both sides, or none. ",
                       fixesOf("The library applies none, so look in the code that fills the buffer",
                               "np.fft applies none, but scipy.signal's stft, welch and spectrogram do",
                               "fft applies none, but pwelch and spectrogram do",
                               "fft applies none, but DSP.jl's estimators take one"))};
    }
    if (mistake.form == "input-offset")
        return {
            fmt::format("The input had {} added to every value, so only the first bin is off.",
                        formatValue({numberAt(mistake, 0), numberAt(mistake, 1)})),
            joined(framed("",
                          fixesOf("Look for a mean that one side removes, or unsigned samples taken as signed",
                                  "Look for x - x.mean() or a detrend on one side",
                                  "Look for x - mean(x) or a detrend on one side", "Look for x .- mean(x) on one side"),
                          ". "),
                   compare)};
    if (mistake.form == "input-short") {
        const Index kept = integerAt(mistake, 0, 1, form.cells());
        const auto bytes = form.cells() * static_cast<Index>(bytesOf(setting.plan.inputType()));
        return {fmt::format("Only the first {} of the input's {} values arrived, and the rest were zeros.", kept,
                            form.cells()),
                framed(fmt::format("Copy all {} values: ", form.cells()),
                       {fmt::format("cudaMemcpy counts bytes, here {}", bytes),
                        fmt::format("memcpy counts bytes, here {}", bytes),
                        "check the slice, or the count given to np.fromfile",
                        "check the index range, or the count given to fread",
                        "check the index range, or the count given to copyto!"}),
                {"The values that never arrived", cellRange(kept, form.cells())}};
    }
    Highlight highlight{"The samples that differ"};
    std::vector<std::string> changes;
    for (std::size_t first = 0; first < mistake.parameters.size(); first += 3) {
        highlight.inputCells.push_back(integerAt(mistake, first, 0, form.cells() - 1));
        changes.push_back(fmt::format("{} by {}", formatCell(highlight.inputCells.back(), form.shape),
                                      formatValue({numberAt(mistake, first + 1), numberAt(mistake, first + 2)})));
    }
    return {fmt::format("This is the transform of an input that differs in {}: at {}.",
                        counted(std::ssize(changes), "sample"), listed(changes)),
            compare, highlight};
}

} // namespace

Cause cause() {
    return {.id = "input-differs",
            .place = 160,
            .title = "an input with a few samples changed, an offset, a window or a short copy",
            .lastResort = true,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::input_differs
