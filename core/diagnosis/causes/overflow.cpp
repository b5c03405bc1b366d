#include "core/diagnosis/fit/counts.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/fit/line_sample.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/stages/integer_fft.h"
#include "core/support/parallel.h"

#include <cmath>

// Every form starts with the limit that was passed, the largest value of the right result, and that of the input.
//   plan-integers (.., set, count, saturates, in frequency, rounding)   An unscaled integer FFT along those axes.
//   output-wrapped (.., count)   The finished result wraps.
//   output-clipped, input-clipped   Each part is held to the limit.
//   output-congruent    Values wrapped somewhere inside, in a way that wasn't reproduced.
//   output-infinite     Values became infinite in half precision.
namespace ffti::causes::overflow {
namespace {

constexpr double largestHalf = 65504;
constexpr std::size_t firstOwn = 3;
constexpr Index roundingVariants = 8;

double peakOf(const View& view, Index parts, bool complex) {
    double peak = 0;
    for (Index cell = 0; cell < parts / (complex ? 2 : 1); ++cell)
        peak = std::fmax(peak, std::norm(view.cell(cell, complex)));
    return std::sqrt(peak);
}

/// Of the finite parts.
double largestPartOf(const Parts& parts) {
    std::vector<double> ofPieces(parts.size() / elementGrain + 1);
    parallelFor(parts.size(), elementGrain, [&](Index begin, Index end) {
        double largest = 0;
        for (Index part = begin; part < end; ++part)
            if (const double size = std::abs(parts[part]); size > largest && std::isfinite(size))
                largest = size;
        ofPieces[begin / elementGrain] = largest;
    });
    return std::ranges::max(ofPieces);
}

Offer offerOf(std::string form, double limit, const Trial& trial, const std::vector<double>& more = {}) {
    const Parts& result = trial.run()->result;
    const double inputPeak = trial.problem().hasInput() ? largestPartOf(trial.givenInput()) : 0;
    Offer found{std::move(form), {limit, peakOf({&result}, result.size(), result.array().isComplex()), inputPeak}};
    found.parameters.insert(found.parameters.end(), more.begin(), more.end());
    return found;
}

stages::Word wordOf(const Mistake& mistake, double count, bool saturates) {
    const double bits = std::log2(numberAt(mistake, 0) / count + 1) + 1;
    if (bits != 16 && bits != 32)
        throw Error("an overflow's limit is that of 16 or 32 bits, and {} isn't", numberAt(mistake, 0));
    return {static_cast<int>(bits), saturates};
}

std::optional<Effect> inIntegers(const Mistake& mistake, const Transform& plan) {
    const AxisSet axes = axesAt(mistake, firstOwn, plan.rank());
    const double count = numberAt(mistake, firstOwn + 1);
    const stages::Word word = wordOf(mistake, count, integerAt(mistake, firstOwn + 2, 0, 1) == 1);
    const auto algorithm = stages::allAlgorithms.at(integerAt(mistake, firstOwn + 3, 0, 1));
    const Index variant = integerAt(mistake, firstOwn + 4, 0, roundingVariants - 1);
    const stages::IntegerRounding rounding{(variant & 1) != 0, (variant & 2) != 0, (variant & 4) != 0};
    const auto suits = [&](int axis) { return stages::suits(algorithm, plan.shape[axis]); };
    if (plan.scale() != 1 || !std::ranges::all_of(axesIn(axes), suits))
        return std::nullopt;
    const auto inCounts = [=](Index length, int sign) {
        return [count, fft = stages::integerFft(algorithm, length, sign, word, rounding)](stages::Line line) {
            for (Complex& value : line)
                value /= count;
            line = fft(line);
            for (Complex& value : line)
                value *= count;
            return line;
        };
    };
    // The few values that overflowed may hold nearly all of the energy.
    const double leastRms = numberAt(mistake, 0) / std::sqrt(static_cast<double>(plan.length()));
    const double rounded = toleranceOf(NumberFormat::Q15, plan, count, leastRms);
    return effectOfKernel({axes, inCounts}, plan, std::min(rounded, largestAgreement / 5));
}

Offers offer(const Setting&) {
    return {};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const double limit = numberAt(mistake, 0);
    if (mistake.form == "plan-integers")
        return inIntegers(mistake, setting.plan);
    if (formName(mistake) == "clipped" && limit > 0) {
        const auto clip = [limit](double value, Index) { return std::clamp(value, -limit, limit); };
        Effect effect = Effect::of(setting, changingNumbers(setting.form, clip));
        effect.fittedNumbers = 1;
        return effect;
    }
    if (mistake.form == "output-wrapped") {
        const double count = numberAt(mistake, firstOwn);
        const auto wrap = [count, word = wordOf(mistake, count, false)](double value, Index) {
            return count * word(value / count);
        };
        Step step = changingNumbers(setting.form, wrap);
        step.looseness = count * std::sqrt(static_cast<double>(setting.form.parts())) / numberAt(mistake, 1);
        return Effect{.output = step};
    }
    if (mistake.form != "output-congruent" && mistake.form != "output-infinite")
        return std::nullopt;
    const Step lost(setting.form, [](Index) { return Source{Source::unscored, notANumber}; });
    return Effect{.output = lost, .selfEvident = true, .describesOnly = true};
}

/// Half precision was declared, or the values that stayed finite are right and within its range.
Offers overflowOfHalf(const Trial& trial) {
    const Fit& fit = trial.fit();
    if (fit.peak <= largestHalf || largestPartOf(trial.observed().parts()) > largestHalf)
        return {};
    const auto spoilt = [&](const Residual& each) { return !std::isfinite(trial.observed().parts()[each.part]); };
    const auto isRight = [&](const Residual& each) {
        return each.size < 0.02 * (std::abs(each.predicted) + trial.allowance().rms);
    };
    const auto beyondRangeIsLost = [&](const Residual& each) {
        return spoilt(each) || std::abs(each.predicted) <= largestHalf;
    };
    const auto right =
        std::ranges::count_if(fit.informative, [&](const Residual& each) { return !spoilt(each) && isRight(each); });
    const bool onlyPeaksLost = std::ranges::all_of(fit.worst, [&](const Residual& each) {
        return spoilt(each) ? std::abs(each.predicted) > largestHalf : isRight(each);
    });
    const bool declared = trial.problem().criteria().format == NumberFormat::Half;
    if (!std::ranges::all_of(fit.informative, beyondRangeIsLost) || !(declared || (onlyPeaksLost && right > 0)))
        return {};
    return {offerOf("output-infinite", largestHalf, trial)};
}

/// Bins 0, N/4, N/2 and 3N/4 are plain sums, so however often they wrap, they stay right but for whole ranges.
bool plainSumsWrapped(const Trial& trial, double count, const stages::Word& word) {
    const Transform& plan = trial.program().plan();
    const Form form = trial.program().form();
    if (axesIn(longAxes(plan.shape)).size() != 1 || plan.length() % 4 != 0 || plan.kind == Kind::C2R)
        return false;
    const double slack = static_cast<double>(plan.length()) + word.largest() * 1e-3;
    int telling = 0;
    bool wrapped = false;
    for (Index cell = 0; cell < form.cells(); cell += plan.length() / 4)
        for (const Index part : {2 * cell, 2 * cell + 1}) {
            const double right = trial.predicted()[part] / count;
            const double difference = trial.observedBuffer()[part] / count - right;
            if (!(std::abs(word(difference)) <= slack))
                return false;
            telling += std::abs(word(right)) > 8 * slack ? 1 : 0;
            wrapped = wrapped || std::abs(difference) > slack;
        }
    return wrapped && telling >= 3;
}

Offers overflowOfIntegers(const Trial& trial, double count) {
    const double observedPeak = largestPartOf(trial.observed().parts());
    const stages::Word word{observedPeak / count <= 32768 ? 16 : 32};
    const double limit = word.largest() * count;
    // No value inside an FFT is larger than the largest of its result.
    const Offer wrapped = offerOf("output-wrapped", limit, trial, {count});
    if (wrapped.parameters[1] <= limit || observedPeak > limit + count)
        return {};
    const auto inferOn = [&](const LineSample& line, AxisSet axes, const Trial&) {
        Offers candidates;
        for (const int saturates : {0, 1})
            for (const int algorithm : {0, 1})
                for (Index variant = 0; variant < roundingVariants; ++variant) {
                    candidates.push_back({"plan-integers", wrapped.parameters});
                    auto& parameters = candidates.back().parameters;
                    parameters.resize(firstOwn);
                    std::ranges::copy(parametersOf(axes, count, saturates, algorithm, variant),
                                      std::back_inserter(parameters));
                }
        Offers found = reproducing(line, trial, causeNamed("overflow"), candidates);
        found.resize(std::min<std::size_t>(found.size(), 1));
        return found;
    };
    Offers offers = inferKernels(trial, inferOn);
    if (offers.empty() && plainSumsWrapped(trial, count, word))
        return {offerOf("output-congruent", limit, trial)};
    offers.push_back(wrapped);
    return offers;
}

/// The limit at which `seen` stops following `meant`, if several parts lie on it and should lie beyond.
std::optional<double> clippingLimit(const Parts& meant, const Parts& seen, double noise) {
    const double limit = largestPartOf(seen);
    Index clipped = 0;
    Index free = 0;
    double sum = 0;
    for (Index part = 0; part < std::min(meant.size(), seen.size()); ++part) {
        if (std::abs(seen[part] - std::clamp(meant[part], -limit, limit)) > 2 * noise)
            return std::nullopt;
        if (std::abs(meant[part]) > limit + 4 * noise && std::isfinite(seen[part])) {
            ++clipped;
            sum += std::abs(seen[part]);
        } else if (std::abs(meant[part]) > 4 * noise) {
            ++free;
        }
    }
    constexpr Index fewest = 2;
    if (clipped < fewest || free < fewest)
        return std::nullopt;
    return sum / static_cast<double>(clipped);
}

Offers clipping(const Trial& trial) {
    if (trial.observedResult() == nullptr)
        return {};
    const double noise = trial.allowance().ofOneNumber() + trial.observed().rmsUnit();
    if (const auto limit = clippingLimit(trial.run()->result, *trial.observedResult(), noise))
        return {offerOf("output-clipped", *limit, trial)};
    if (!trial.problem().hasInput() || trial.knownShare() < 1 || trial.impliedInput() == nullptr)
        return {};
    if (const auto limit = clippingLimit(trial.planInput(), *trial.impliedInput(), 8 * impliedNoise(trial, 1)))
        return {offerOf("input-clipped", *limit, trial)};
    return {};
}

Offers infer(const Trial& trial) {
    if (trial.program().length() > 0)
        return {};
    if (trial.fit().nonFinite > 0)
        return overflowOfHalf(trial);
    Offers offers = clipping(trial);
    if (const auto count = countOf(trial.observed()))
        std::ranges::move(overflowOfIntegers(trial, *count), std::back_inserter(offers));
    return offers;
}

/// The input levels at which nothing passes the limit.
std::string safeLevels(const Mistake& mistake, const Transform& plan) {
    const double limit = numberAt(mistake, 0);
    const double inputPeak = numberAt(mistake, 2);
    const double worstGain =
        static_cast<double>(plan.length()) * plan.scale() * (plan.kind == Kind::R2C ? 1 : std::sqrt(2.0));
    // Rounded down, so that the level is safe as it is written.
    const auto level = [](double exact) {
        const double unit = std::pow(10, std::floor(std::log10(exact)) - 2);
        return fmt::format("{:.10g}", std::floor(0.995 * exact / unit) * unit);
    };
    std::string levels = fmt::format("Any input whose parts stay within {} is safe", level(limit / worstGain));
    if (inputPeak > 0)
        levels += fmt::format(", and this one is with its peak of {:.6g} brought down to {}", inputPeak,
                              level(inputPeak * limit / numberAt(mistake, 1)));
    return levels + ".";
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const double limit = numberAt(mistake, 0);
    if (mistake.form == "input-clipped")
        return {.summary =
                    fmt::format("The input was clipped at {:.6g}, and it reaches {:.6g}.", limit, numberAt(mistake, 2)),
                .remedy = fmt::format("Keep the input within {:.6g}, or hold it in a wider type.", limit)};
    std::string fate = "wrap around inside the transform";
    if (mistake.form == "plan-integers" && numberAt(mistake, firstOwn + 2) == 1)
        fate = "saturate inside the transform";
    else if (mistake.form == "output-wrapped")
        fate = "wrap around";
    else if (mistake.form == "output-clipped")
        fate = "are clipped";
    else if (mistake.form == "output-infinite")
        fate = "become infinite in half precision";
    Wording wording{.summary = fmt::format("The right result reaches {:.6g}, and values past {:.10g} {}.",
                                           numberAt(mistake, 1), limit, fate),
                    .remedy =
                        fmt::format("Halve the values in each stage, use a wider type, or scale the input down. {}",
                                    safeLevels(mistake, setting.plan))};
    if (mistake.form == "output-congruent")
        wording.proof = "Bins 0, N/4, N/2 and 3N/4, which need no twiddles, are right but for whole ranges of the "
                        "word. The other bins weren't checked.";
    if (mistake.form == "output-infinite")
        wording.proof = "The values that half precision can't hold are the ones that aren't finite, or among them.";
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "overflow",
            .place = 147,
            .title = "values that wrap, saturate or become infinite",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::overflow
