#include "core/diagnosis/fit/proportion.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <numbers>

// Forms:
//   output-named (s)    The result times a factor that has a name, such as 1/N.
//   output-fitted (s)   The result times any other factor.
//   output-complex (re, im)   A complex result times a complex factor.
//   output-one-sided (s)      A half spectrum times s, and twice that in each bin that stands for its mirror too.
namespace ffti::causes::scale {
namespace {

struct Name {
    /// The result is multiplied or divided by this.
    double value;
    std::string text;
    /// How many names are as odd as this one.
    double choices;
};

/// The likelier first.
std::vector<Name> namesFor(const Setting& setting) {
    const Transform& intended = setting.context->intended;
    std::vector<Name> names;
    const auto addLength = [&](Index length, const std::string& symbol, double choices) {
        const auto n = static_cast<double>(length);
        names.push_back({n, fmt::format("{} = {}", symbol, length), choices});
        names.push_back({std::sqrt(n), fmt::format("the square root of {} = {}", symbol, length), 2 * choices});
    };
    const auto n = static_cast<double>(intended.length());
    addLength(intended.length(), "N", 1);
    names.push_back({2, "2", 2});
    names.push_back({n / 2, fmt::format("N/2 = {:g}", n / 2), 2});
    for (const Transform* plan : {&intended, &setting.plan}) {
        addLength(plan->length(), "the planned size", 2);
        for (int axis = 0; axis < plan->rank(); ++axis)
            addLength(plan->shape[axis], fmt::format("the length of axis {}", axis), 4);
        addLength(elementCount(plan->shape), "the number of values", 4);
        if (plan->isReal())
            addLength(elementCount(plan->halfShape()), "the size of the half spectrum", 8);
        if (plan->rank() == 3)
            for (int axis = 0; axis < plan->rank(); ++axis)
                addLength(elementCount(plan->shape) / plan->shape[axis], "the size of a plane", 8);
    }
    names.push_back({1, "1", 2});
    names.push_back({n * n, fmt::format("N squared, with N = {}", intended.length()), 8});
    names.push_back({2 * n, fmt::format("2N = {:g}", 2 * n), 8});
    names.push_back({n * std::sqrt(n), fmt::format("N to the power 1.5, with N = {}", intended.length()), 8});
    names.push_back({std::numbers::sqrt2, "the square root of 2", 8});
    names.push_back({2 * std::numbers::pi, "2 pi", 8});
    names.push_back({std::sqrt(2 * std::numbers::pi), "the square root of 2 pi", 8});
    for (int power = 2; power <= 32; ++power)
        names.push_back({std::ldexp(1, power), fmt::format("2 to the power {}", power), 16});
    return names;
}

/// The first name within that relative distance of |factor| or its inverse.
std::optional<Name> nameNear(const std::vector<Name>& names, double factor, double distance) {
    const double size = std::max(std::abs(factor), 1 / std::abs(factor));
    for (const Name& name : names)
        if (std::abs(name.value / size - 1) <= distance && (name.value != 1 || factor < 0))
            return name;
    return std::nullopt;
}

Rarity rarityOf(const Name& name, double factor) {
    return factor < 0 || name.choices >= 8 ? Rarity::Uncommon : Rarity::Common;
}

bool holdsHalfSpectrum(const Setting& setting) {
    const Transform& plan = setting.plan;
    return !setting.onInput() && plan.kind == Kind::R2C && setting.isNatural() && plan.shape[plan.halvedAxis()] > 2;
}

/// By index along the halved axis.
double oneSidedFactor(Index index, Index length) {
    return index == 0 || 2 * index == length ? 1 : 2;
}

Offers offer(const Setting& setting) {
    const auto n = static_cast<double>(setting.context->intended.length());
    if (setting.onInput() || n == 1 || !setting.isNatural() || setting.plan != setting.context->intended)
        return {};
    Offers offers{{"output-named", {1 / n}, Rarity::Unsearched, "Divided by N"},
                  {"output-named", {n}, Rarity::Unsearched, "Multiplied by N"},
                  {"output-named", {1 / std::sqrt(n)}, Rarity::Unsearched, "Divided by the square root of N"}};
    // Where the input or the result is real, a quarter turn is the same as swapped parts, and must be tried with them.
    if (setting.form.complex)
        for (const double turn : {1, -1})
            offers.push_back({"output-complex", {0, turn}, Rarity::Uncommon});
    return offers;
}

std::optional<Effect> oneSided(double factor, const Setting& setting) {
    if (!holdsHalfSpectrum(setting))
        return std::nullopt;
    const int axis = setting.plan.halvedAxis();
    const Form form = outputForm(setting.plan);
    Step step = movingCells(
        form, [=, indexer = Indexer(form.shape), length = setting.plan.shape[axis]](const Coordinates& bin) {
            const double weight = factor * oneSidedFactor(bin[axis], length);
            return Origin{indexer.offset(bin), weight, weight};
        });
    step.gain = 2 * std::abs(factor);
    return Effect{.output = step, .nature = Nature::Scale, .choices = 64};
}

std::optional<Effect> complexFactor(Complex factor, const Setting& setting) {
    if (!setting.form.complex || !std::isnormal(std::abs(factor)))
        return std::nullopt;
    Step step = multiplyingCells(setting.form, [factor](Index) { return factor; });
    step.gain = std::abs(factor);
    const bool quarterTurn = factor.real() == 0 && step.gain == 1;
    return Effect{.output = step, .nature = Nature::Scale, .fittedNumbers = quarterTurn ? 0 : 2, .choices = 2};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    if (mistake.form == "output-complex")
        return complexFactor({factor, numberAt(mistake, 1)}, setting);
    if (!std::isnormal(factor))
        return std::nullopt;
    if (mistake.form == "output-one-sided")
        return oneSided(factor, setting);
    const bool named = mistake.form == "output-named";
    if (!named && mistake.form != "output-fitted")
        return std::nullopt;
    Step step(setting.form, [factor](Index part) { return Source{part, factor}; });
    step.gain = std::abs(factor);
    const auto name = named ? nameNear(namesFor(setting), factor, 1e-12) : std::nullopt;
    return Effect{.output = step,
                  .nature = Nature::Scale,
                  .fittedNumbers = named ? 0 : 1,
                  .choices = (name ? name->choices : 1) * (factor < 0 ? 4 : 1)};
}

struct Estimate {
    double factor;
    /// Relative.
    double uncertainty;
};

/// Least squares over the values that roughly fit, each weighted by its printed digits.
std::optional<Estimate> estimate(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    const Allowance& allowance = trial.allowance();
    const double rough = trial.roughScale();
    struct Sample {
        double ratio;
        double weight;
    };
    std::vector<Sample> samples;
    double weights = 0;
    double sum = 0;
    constexpr std::size_t enough = 1024;
    std::size_t misses = 0;
    for (Index number = 0; number < observed.knownCount() && samples.size() + misses < enough; ++number) {
        const Index part = observed.known(number);
        const double predicted = trial.predictionFor(part);
        const double value = observed.parts()[part] / rough;
        const double noise = observed.unit(part) / std::abs(rough) + allowance.noise +
                             allowance.relative * std::max(allowance.rms, std::abs(predicted));
        const bool fits = std::abs(value - predicted) <= 0.02 * std::abs(predicted) + 3 * noise;
        misses += fits || std::isnan(predicted) ? 0 : 1;
        if (!fits || std::abs(predicted) <= allowance.floor())
            continue;
        samples.push_back({value / predicted, std::pow(predicted / noise, 2)});
        weights += samples.back().weight;
        sum += samples.back().weight * (samples.back().ratio - 1);
    }
    if (!(weights > 0) || misses > samples.size() + 4)
        return std::nullopt;
    const double mean = 1 + sum / weights;
    double scatter = 0;
    for (const Sample& sample : samples)
        scatter += sample.weight * std::pow(sample.ratio - mean, 2) / static_cast<double>(samples.size());
    // Cut digits and rounded twiddles bias the values, and a bias doesn't average out.
    const double bias = std::sqrt(static_cast<double>(samples.size()) / weights);
    return Estimate{rough * mean, 4 * std::sqrt(scatter / weights) + bias};
}

std::optional<Offer> namedNear(const Estimate& found, const Trial& trial) {
    const auto name = nameNear(namesFor(trial.program().next(BufferId::Output)), found.factor, found.uncertainty);
    if (!name)
        return std::nullopt;
    const double size = std::abs(found.factor) < 1 ? 1 / name->value : name->value;
    return Offer{"output-named", {std::copysign(size, found.factor)}, rarityOf(*name, found.factor)};
}

/// One huge value decides a factor by itself. It is no scale if most of the small ones are right without it.
bool mostAreUnscaled(const Trial& trial, double factor) {
    const ObservedResult& observed = trial.observed();
    const double change = std::min(1.0, std::abs(factor - 1)) / 4;
    constexpr Index mostSamples = 256;
    constexpr Index fewestSamples = 4;
    Index tested = 0;
    Index unscaled = 0;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        const double predicted = trial.predictionFor(part);
        const double slack = change * std::abs(predicted);
        if (!(slack > observed.unit(part) / 2))
            continue;
        ++tested;
        unscaled += std::abs(observed.parts()[part] - predicted) < slack ? 1 : 0;
    }
    return unscaled >= fewestSamples && 2 * unscaled > tested;
}

Offers amend(const Trial& trial) {
    const auto found = estimate(trial);
    if (!found || !std::isnormal(found->factor) || std::abs(found->factor - 1) <= found->uncertainty)
        return {};
    if (mostAreUnscaled(trial, found->factor))
        return {};
    Offers offers;
    // The values may have been held in floats, which a later amendment finds.
    auto named = namedNear(*found, trial);
    if (!named)
        named = namedNear({found->factor, 4 * epsilonOf(Precision::Single)}, trial);
    const double factor = named ? named->parameters[0] : found->factor;
    // Most values decide the factor, so the edges of a one-sided spectrum would pass for strays.
    if (named && holdsHalfSpectrum(trial.program().next(BufferId::Output)) &&
        std::abs(trial.predictionFor(0)) > trial.allowance().floor() &&
        std::abs(2 * trial.observed().parts()[0] / (factor * trial.predictionFor(0)) - 1) < 0.01)
        offers.push_back({"output-one-sided", {factor / 2}, Rarity::Uncommon});
    if (named)
        offers.push_back(*named);
    // After another mistake, so small a factor is a few values that went through single precision.
    const bool isRounding = trial.program().length() > 0 && std::abs(found->factor - 1) < epsilonOf(Precision::Single);
    if (std::abs(found->factor - 1) > 4 * found->uncertainty && !isRounding)
        offers.push_back({"output-fitted", {found->factor}});
    return offers;
}

/// The screen knows only real factors that fit closely. This finds the complex ones, and those that are only near.
Offers infer(const Trial& trial) {
    const auto found = proportionOf(trial);
    constexpr double largestResidual = 0.25;
    if (!found || found->residual > largestResidual)
        return {};
    const Complex factor = found->factor;
    const double slack = found->uncertainty * std::abs(factor);
    if (std::abs(factor.imag()) > slack) {
        const Complex quarterTurn(0, std::copysign(1, factor.imag()));
        Offers offers;
        if (std::abs(factor - quarterTurn) <= slack)
            offers.push_back({"output-complex", {0, quarterTurn.imag()}, Rarity::Uncommon});
        if (factor != quarterTurn)
            offers.push_back({"output-complex", {factor.real(), factor.imag()}});
        return offers;
    }
    const double least = trial.program().length() > 0 ? std::max(slack, epsilonOf(Precision::Single)) : slack;
    if (std::abs(factor.real() - 1) <= least || mostAreUnscaled(trial, factor.real()))
        return {};
    return {namedNear({factor.real(), found->uncertainty}, trial).value_or(Offer{"output-fitted", {factor.real()}})};
}

/// "divided by N = 8"
std::string changePhrase(double factor, bool named, const Setting& setting) {
    const auto name = named ? nameNear(namesFor(setting), factor, 1e-12) : std::nullopt;
    if (factor == -1)
        return "negated";
    if (!name)
        return fmt::format("multiplied by {:.7g}", factor);
    return fmt::format("{}{} by {}", factor < 0 ? "negated and " : "", std::abs(factor) < 1 ? "divided" : "multiplied",
                       name->text);
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    Wording wording{.remedy = "Scale nothing outside the call.", .changesCall = true};
    if (mistake.form == "output-complex") {
        const Complex turned(factor, numberAt(mistake, 1));
        wording.summary = fmt::format("Every value is multiplied by {}, which turns its phase by {:.5g} degrees.",
                                      formatValue(turned), std::arg(turned) * 180 / std::numbers::pi);
        wording.undo = Operations{operation::Scale{1.0 / turned}};
    } else if (mistake.form == "output-one-sided") {
        const int axis = setting.plan.halvedAxis();
        const Index length = setting.plan.shape[axis];
        wording.summary = fmt::format("These are one-sided amplitudes: every value is {}, but for DC{}, which {} half "
                                      "that factor.",
                                      changePhrase(2 * factor, true, setting), length % 2 == 0 ? " and Nyquist" : "",
                                      length % 2 == 0 ? "have" : "has");
        wording.undo = Operations{operation::HalveRange{axis, 1, (length + 1) / 2}, operation::Scale{1 / factor}};
    } else {
        const bool named = mistake.form == "output-named";
        wording.summary = fmt::format("Every value is {}{}.", changePhrase(factor, named, setting),
                                      named ? "" : ", which is no usual normalisation");
        wording.undo = Operations{operation::Scale{1 / factor}};
    }
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "scale",
            .place = 50,
            .title = "another normalisation",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend,
            .infer = infer};
}

} // namespace ffti::causes::scale
