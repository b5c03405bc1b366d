#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <cmath>

// Forms:
//   output-rounding (error)   The result is right to this relative error, which looks like rounding.
namespace ffti::causes::accuracy {
namespace {

constexpr Index mostSamples = 8192;

Offers offer(const Setting&) {
    return {};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form != "output-rounding")
        return std::nullopt;
    Step step(setting.form);
    step.looseness = 1.01 * numberAt(mistake, 0);
    return Effect{.output = step, .nature = Nature::Rounding, .describesOnly = true};
}

/// A text doesn't say what it was computed in, so between two texts it may have been single precision.
Transform coarsestPlan(const Trial& trial) {
    Transform plan = trial.program().plan();
    const Dataset& observed = trial.observed().dataset();
    constexpr int digitsOfFloat = 9;
    const bool shortTexts =
        observed.printing && observed.printing->digits <= digitsOfFloat && trial.problem().digits() != nullptr;
    if (shortTexts || observed.values.precision() == Precision::Single)
        plan.precision = Precision::Single;
    return plan;
}

/// The RMS of the predicted values about their mean, as a share of their whole RMS.
double variation(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    const Index width = observed.width();
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
    double energy = 0;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        const double value = trial.predictionFor(part) / trial.allowance().rms;
        if (!std::isfinite(value))
            continue;
        sums.at(part % width) += value;
        counts.at(part % width) += 1;
        energy += value * value;
    }
    const double ofMean = sums[0] * sums[0] / std::max(1.0, counts[0]) + sums[1] * sums[1] / std::max(1.0, counts[1]);
    // A few values of a long result say nothing of its mean.
    const bool isTelling = energy > 0 && 2 * observed.knownCount() >= trial.program().plan().length();
    return isTelling && 2 * ofMean > energy ? std::sqrt(std::max(0.0, 1 - ofMean / energy)) : 1;
}

bool isTooLarge(const Trial& trial) {
    const Allowance& allowance = trial.allowance();
    const double ofInput = allowance.rms > 0 ? allowance.noise / allowance.rms : 0;
    const Transform plan = coarsestPlan(trial);
    // After other mistakes, a wide margin would let a chain pass that is only nearly right.
    const double narrow = std::min(carelessRounding(plan), 20 * roundingTolerance(plan));
    // The result's mean comes from the input's first value, which meets no twiddle that could be careless.
    const double wide =
        std::max(carelessRounding(plan) * variation(trial), std::min(narrow, 4 * roundingTolerance(plan)));
    const double largest = trial.program().length() == 0 ? wide : narrow;
    return trial.fit().nonFinite > 0 || trial.fit().errorBeyondDigits > largest + ofInput;
}

/// Rounding touches many values. One that holds nearly all of the error, without being a peak, is a stray.
bool isOneValue(const Trial& trial) {
    const Fit& fit = trial.fit();
    constexpr Index fewestValues = 16;
    if (fit.worst.empty() || fit.scored < fewestValues || fit.residual == 0)
        return false;
    const Index width = trial.observed().width();
    const Index cell = fit.worst.front().part / width;
    const auto isInPeak = [&](Index anyPart) {
        const Index first = anyPart - anyPart % width;
        return std::max(std::abs(trial.predictionFor(first)), std::abs(trial.predictionFor(first + width - 1))) >=
               fit.peak / 10;
    };
    // Among hundreds of values, a handful stand out as clearly as one does among a few.
    const bool isLong = fit.scored >= 32 * fewestValues;
    double share = 0;
    double shareOfPeaks = 0;
    for (const Residual& each : fit.worst) {
        const double own = std::pow(each.size / fit.residual, 2) / static_cast<double>(fit.scored);
        if (each.part / width == cell || (isLong && !isInPeak(each.part)))
            share += own;
        else if (isInPeak(each.part) && 4 * each.size < fit.worst.front().size)
            shareOfPeaks += own;
    }
    return share > 0.993 * (1 - shareOfPeaks) && !isInPeak(fit.worst.front().part);
}

/// Rounding adds noise to the small values beside a large mean. A mistake that is hidden there loses them instead, so
/// that the error is their negative.
bool losesSmallValues(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    const double unit = trial.allowance().rms;
    std::array<std::vector<std::pair<double, double>>, 2> byPart;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        const double predicted = trial.predictionFor(part);
        if (std::isfinite(predicted) && std::abs(predicted) > observed.unit(part))
            byPart[part % observed.width()].emplace_back(predicted / unit, (observed.parts()[part] - predicted) / unit);
    }
    double values = 0;
    double errors = 0;
    double products = 0;
    double count = 0;
    for (auto& samples : byPart) {
        if (samples.empty())
            continue;
        std::ranges::sort(samples);
        const double middle = samples[samples.size() / 2].first;
        const double spread = samples[samples.size() * 3 / 4].first - samples[samples.size() / 4].first;
        for (const auto& [predicted, error] : samples) {
            const double value = predicted - middle;
            if (std::abs(value) > 4 * spread)
                continue;
            values += value * value;
            errors += error * error;
            products += value * error;
            ++count;
        }
    }
    const double faintest = 3 * epsilonOf(coarsestPlan(trial).precision) + trial.allowance().noise / unit;
    if (count < 6 || values < count * faintest * faintest || products > -0.1 * values)
        return false;
    // Student's t of the correlation.
    const double explained = products * products / (values * errors);
    constexpr double leastSignificance = 4.5;
    return explained * (count - 2) > leastSignificance * leastSignificance * (1 - explained);
}

/// Bin 0 is a plain sum, which meets no twiddle. Even added up one by one, it errs far less than the other bins may.
bool spoilsPlainSum(const Trial& trial) {
    const Transform plan = coarsestPlan(trial);
    if (trial.program().length() > 0 || plan.kind == Kind::C2R || trial.observed().known(0) != 0)
        return false;
    const Allowance& allowance = trial.allowance();
    const auto length = static_cast<double>(plan.length());
    // No sum of the samples exceeds this, and it is also the most that their last digits can add up to.
    const double reach = std::sqrt(2 * static_cast<double>(elementCount(plan.shape)));
    const double ofSum = epsilonOf(plan.precision) * length / 4 + 2 * roundingTolerance(plan);
    const double allowed = reach * (ofSum * allowance.rms + allowance.noise / 2) + trial.observed().unit(0);
    return std::abs(trial.observed().parts()[0] - trial.predictionFor(0)) > allowed;
}

Offers amend(const Trial& trial) {
    if (trial.roughScale() != 1 || trial.allowance().rms == 0 || trial.program().fittedNumbers() > 0)
        return {};
    if (isTooLarge(trial) || isOneValue(trial) || losesSmallValues(trial) || spoilsPlainSum(trial))
        return {};
    const double error = std::min(trial.fit().errorBeyondDigits, carelessRounding(coarsestPlan(trial)));
    return {{"output-rounding", {error}, Rarity::Uncommon}};
}

/// Half as much again, to one digit, so that it holds for other inputs too.
double toleranceAccepting(double error) {
    const double decade = std::pow(10, std::floor(std::log10(1.5 * error)));
    return std::ceil(1.5 * error / decade) * decade;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const double error = numberAt(mistake, 0);
    Transform plan = setting.plan;
    if (error > carelessRounding(plan))
        plan.precision = Precision::Single;
    return {.summary =
                fmt::format("The values are right but for an error of {} that looks like rounding. It is about "
                            "{:.0f} times what FFTW makes in {} precision.",
                            formatError(error), std::max(1.0, error / typicalRounding(plan)), nameOf(plan.precision)),
            .remedy = fmt::format("If that is accurate enough, nothing is wrong: --tolerance {:.0e} accepts it. "
                                  "Otherwise compute each twiddle factor directly, from an angle reduced to one turn, "
                                  "and in the highest precision at hand.",
                                  toleranceAccepting(error)),
            .proof = fmt::format("A correct but careless algorithm errs by up to {} at this size, and the error "
                                 "doesn't follow the values.",
                                 formatError(carelessRounding(plan)))};
}

} // namespace

Cause cause() {
    return {.id = "accuracy",
            .place = 190,
            .title = "the right transform, less accurate",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend};
}

} // namespace ffti::causes::accuracy
