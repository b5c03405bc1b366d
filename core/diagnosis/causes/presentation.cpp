#include "core/diagnosis/fit/trial.h"

#include <atomic>
#include <cmath>
#include <numbers>

// Forms:
//   output-logarithm (kind, offset, fitted, faintest, faint parts)   A Logarithm of each magnitude, plus the offset.
//       Below `faintest` a magnitude is mostly rounding, so its logarithm is only known to be low.
//   output-log-of-one-plus   log(1 + magnitude)
namespace ffti::causes::presentation {
namespace {

struct Logarithm {
    /// Of log10.
    double multiple;
    const char* name;
};
constexpr std::array<Logarithm, 4> logarithms{{{20, "decibels, 20 log10 of the magnitudes"},
                                               {10, "10 log10 of the magnitudes"},
                                               {1, "log10 of the magnitudes"},
                                               {std::numbers::ln10, "natural logarithms of the magnitudes"}}};

/// How many times its rounding a magnitude must be to have a logarithm worth comparing, and how well that then does.
constexpr double clearOfRounding = 300;
constexpr double loosenessOfLogarithm = 1e-3;

/// std::abs takes several times as long, for a care that only extreme values need.
double magnitudeOf(Complex value) {
    const double square = std::norm(value);
    return std::isnormal(square) ? std::sqrt(square) : std::abs(value);
}

template <typename Function>
Step ofMagnitudes(const Form& form, Function function) {
    Step step = changingCells(form.rearranged(), [function](Complex cell, Index) {
        const double value = function(magnitudeOf(cell));
        return Complex(value, std::isnan(value) ? value : 0);
    });
    step.gain = 0;
    step.looseness = loosenessOfLogarithm;
    return step;
}

Offers offer(const Setting& setting) {
    if (setting.onInput() || !setting.form.complex || setting.plan != setting.context->intended)
        return {};
    return {{"output-logarithm", {0, 0, 0, 0, 0}, Rarity::Unsearched, "The result in decibels"}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (!setting.form.complex)
        return std::nullopt;
    if (mistake.form == "output-log-of-one-plus")
        return Effect{.output = ofMagnitudes(setting.form, [](double size) { return std::log1p(size); })};
    if (mistake.form != "output-logarithm")
        return std::nullopt;
    const double multiple = logarithms.at(integerAt(mistake, 0, 0, std::ssize(logarithms) - 1)).multiple;
    const double factor = multiple / std::numbers::ln10;
    const auto logarithm = [factor, offset = numberAt(mistake, 1), faintest = numberAt(mistake, 3)](double size) {
        return size > faintest ? factor * std::log(size) + offset : notANumber;
    };
    return Effect{.output = ofMagnitudes(setting.form, logarithm),
                  .fittedNumbers = integerAt(mistake, 2, 0, 1),
                  .choices = 16,
                  .namedParts = integerAt(mistake, 4, 0, setting.form.parts())};
}

/// A predicted magnitude, and the real value that was observed there.
struct Shown {
    double magnitude;
    double value;
};

/// Every `stride`-th cell. Empty if an observed value has an imaginary part.
std::vector<Shown> shownValues(const Trial& trial, Index stride) {
    const View predicted = trial.predicted();
    const View observed = trial.observedBuffer();
    std::vector<Shown> values;
    for (Index cell = 0; cell < trial.program().form().cells(); cell += stride) {
        const Complex seen = observed.cell(cell, true);
        if (std::abs(seen.imag()) > 0)
            return {};
        const double magnitude = std::abs(predicted.cell(cell, true));
        if (!std::isnan(seen.real()) && std::isfinite(magnitude))
            values.push_back({magnitude, seen.real()});
    }
    return values;
}

std::optional<Offer> logarithmOf(const Trial& trial, Index kind, const std::vector<Shown>& sample) {
    const double multiple = logarithms.at(kind).multiple;
    const Allowance& allowance = trial.allowance();
    const double faintest = clearOfRounding * (allowance.relative * allowance.rms + allowance.noise);
    const double slack = 0.01 * multiple + trial.observed().rmsUnit();
    const Shown peak = std::ranges::max(sample, {}, &Shown::magnitude);
    double offset = peak.value - multiple * std::log10(peak.magnitude);
    const auto follows = [&](const Shown& each) {
        const double due = multiple * std::log10(std::max(each.magnitude, faintest)) + offset;
        return each.value <= due + slack && (each.magnitude <= faintest || each.value >= due - slack);
    };
    if (!std::isfinite(offset) || !std::ranges::all_of(sample, follows))
        return std::nullopt;
    std::atomic<Index> faint = 0;
    std::atomic<bool> areLow = true;
    // The fit will check the others, but it can't tell whether a faint value is low enough.
    const View predicted = trial.predicted();
    const View observed = trial.observedBuffer();
    forPieces(trial.program().form().cells(), [&](Index begin, Index end) {
        std::vector<double> parts(2 * (end - begin));
        predicted.read(2 * begin, parts);
        for (Index i = 0; i < end - begin; ++i) {
            const double magnitude = magnitudeOf({parts[2 * i], parts[2 * i + 1]});
            if (!(magnitude <= faintest) || std::isnan(observed[2 * (begin + i)]))
                continue;
            if (!follows({magnitude, observed[2 * (begin + i)]}))
                areLow = false;
            ++faint;
        }
    });
    if (!areLow)
        return std::nullopt;
    const bool fitted = std::abs(offset) > 1e-4 * multiple + trial.observed().rmsUnit();
    return Offer{"output-logarithm", parametersOf(kind, fitted ? offset : 0, fitted, faintest, faint.load())};
}

Offers infer(const Trial& trial) {
    const Form form = trial.program().form();
    const bool showsReals = trial.reading() == Reading::RealParts || trial.observed().isComplex();
    if (!form.complex || !showsReals || trial.allowance().rms == 0)
        return {};
    constexpr Index samples = 32;
    const std::vector<Shown> sample = shownValues(trial, form.cells() / samples | 1);
    if (sample.size() < 3)
        return {};
    Offers offers;
    const auto isLogOfOnePlus = [&](const Shown& each) {
        return std::abs(each.value - std::log1p(each.magnitude)) <
               0.02 * each.value + trial.allowance().ofOneNumber() + trial.observed().rmsUnit();
    };
    // For small magnitudes, log(1 + m) is m.
    if (std::ranges::max(sample, {}, &Shown::magnitude).magnitude > 0.5 && std::ranges::all_of(sample, isLogOfOnePlus))
        offers.push_back({"output-log-of-one-plus"});
    for (Index kind = 0; kind < std::ssize(logarithms); ++kind)
        if (auto found = logarithmOf(trial, kind, sample))
            offers.push_back(std::move(*found));
    return offers;
}

Wording describe(const Mistake& mistake, const Setting&) {
    std::string shown = "log(1 + magnitude)";
    if (mistake.form == "output-logarithm") {
        const Logarithm& logarithm = logarithms.at(integerAt(mistake, 0, 0, std::ssize(logarithms) - 1));
        shown = logarithm.name;
        if (const double offset = numberAt(mistake, 1); offset != 0)
            shown += fmt::format(", relative to {:.6g}", std::pow(10, -offset / logarithm.multiple));
    }
    return {.summary = fmt::format("These are values for display: {}. The phases can't be checked.", shown),
            .remedy = "Compare the complex result, and take logarithms only for display."};
}

} // namespace

Cause cause() {
    return {.id = "presentation",
            .place = 125,
            .title = "decibels or logarithms",
            .layer = Layer::Parts,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::presentation
