#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <numbers>

// Forms:
//   output-named (s)    The result times a factor that has a name, such as 1/N.
//   output-fitted (s)   The result times any other factor.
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
        if (plan->rank() == maxRank)
            for (int axis = 0; axis < maxRank; ++axis)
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

Offers offer(const Setting& setting) {
    const auto n = static_cast<double>(setting.context->intended.length());
    if (setting.onInput() || n == 1 || !setting.isNatural() || setting.plan != setting.context->intended)
        return {};
    return {{"output-named", {1 / n}, Rarity::Unsearched, "Divided by N"},
            {"output-named", {n}, Rarity::Unsearched, "Multiplied by N"},
            {"output-named", {1 / std::sqrt(n)}, Rarity::Unsearched, "Divided by the square root of N"}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    const bool named = mistake.form == "output-named";
    if (!std::isnormal(factor) || (!named && mistake.form != "output-fitted"))
        return std::nullopt;
    Step step(setting.form, [factor](Index part) { return Source{part, factor}; });
    step.gain = std::abs(factor);
    const auto name = named ? nameNear(namesFor(setting), factor, 1e-12) : std::nullopt;
    return Effect{.output = step,
                  .freeParameters = named ? 0 : 1,
                  .choices = (name ? name->choices : 1) * (factor < 0 ? 4 : 1),
                  .onlyScales = true};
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

Offers amend(const Trial& trial) {
    const auto found = estimate(trial);
    if (!found || !std::isnormal(found->factor) || std::abs(found->factor - 1) <= found->uncertainty)
        return {};
    Offers offers;
    if (const auto name = nameNear(namesFor(trial.program().next(BufferId::Output)), found->factor, found->uncertainty))
        offers.push_back({"output-named",
                          {std::copysign(std::abs(found->factor) < 1 ? 1 / name->value : name->value, found->factor)}});
    if (std::abs(found->factor - 1) > 4 * found->uncertainty)
        offers.push_back({"output-fitted", {found->factor}});
    return offers;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    const auto name = mistake.form == "output-named" ? nameNear(namesFor(setting), factor, 1e-12) : std::nullopt;
    const bool small = std::abs(factor) < 1;
    std::string summary = fmt::format("Every value is multiplied by {:.7g}, which is no usual normalisation.", factor);
    if (factor == -1)
        summary = "Every value is negated.";
    else if (name)
        summary = fmt::format("Every value is {}{} by {}.", factor < 0 ? "negated and " : "",
                              small ? "divided" : "multiplied", name->text);
    const std::string remedy = small ? fmt::format("Multiply the result by {:.9g}. ", 1 / factor)
                                     : fmt::format("Divide the result by {:.9g}. ", factor);
    const Transform& intended = setting.context->intended;
    const Norm unscaled = intended.isInverse() ? Norm::Forward : Norm::Backward;
    return {
        summary,
        framed(remedy,
               {"cuFFT scales in neither direction, so a round trip multiplies by N",
                "FFTW scales in neither direction, so a round trip multiplies by N",
                fmt::format("NumPy divides the inverse by N unless told otherwise; the intended scale is norm=\"{}\"",
                            nameOf(intended.norm == Norm::None ? unscaled : intended.norm)),
                "MATLAB's fft doesn't scale, and its ifft divides by N",
                "Julia's ifft and irfft divide by N; fft, bfft and brfft don't scale"})};
}

} // namespace

Cause cause() {
    return {.id = "scale",
            .place = 50,
            .title = "another normalisation",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend};
}

} // namespace ffti::causes::scale
