#include "core/analysis/tolerance.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace ffti {
namespace {

/// Such a length needs Rader's or Bluestein's algorithm, which errs about twice as much.
bool hasLargePrimeFactor(const Transform& transform) {
    return std::ranges::any_of(transform.axes, [&](int axis) {
        Index length = transform.shape[axis];
        for (const Index prime : {2, 3, 5, 7})
            while (length % prime == 0)
                length /= prime;
        return length > 1;
    });
}

/// Rounding errors add up like the steps of a random walk, one for each stage.
double roundingUnit(const Transform& transform) {
    const double stages = std::max(1.0, std::log2(static_cast<double>(transform.length())));
    return epsilonOf(transform.precision) * std::sqrt(stages);
}

/// The share of the result's energy that is in bin 0 of each transform of the batch.
double shareOfFirstBins(const Transform& transform, const Array& result, double rms) {
    Shape batch = result.shape();
    for (const int axis : transform.axes)
        batch[axis] = 1;
    double energy = 0;
    Position position(batch.size());
    do
        energy += std::norm(result.at(position) / rms);
    while (advance(position, batch));
    return energy / static_cast<double>(result.size());
}

/// The share of the result's energy that is in its mean, from a sample of it.
double shareOfMean(const Array& result, double rms) {
    constexpr Index mostSamples = 4096;
    const Index samples = std::min(result.size(), mostSamples);
    Complex sum;
    double energy = 0;
    for (Index sample = 0; sample < samples; ++sample) {
        // Multiples of the golden ratio fall in step with no tone.
        const double place = std::fmod(static_cast<double>(sample) * std::numbers::phi, 1);
        const auto spread = static_cast<Index>(place * static_cast<double>(result.size()));
        const Complex value = result.at(samples == result.size() ? sample : spread) / rms;
        sum += value;
        energy += std::norm(value);
    }
    return energy > 0 ? std::norm(sum) / static_cast<double>(samples) / energy : 0;
}

} // namespace

double typicalRounding(const Transform& transform) {
    return (hasLargePrimeFactor(transform) ? 0.65 : 0.32) * roundingUnit(transform);
}

double roundingTolerance(const Transform& transform) {
    // A good FFT errs by up to 0.5 of the unit. Two results err independently, and a single case can be unlucky: hence
    // a margin of about six.
    return (hasLargePrimeFactor(transform) ? 6 : 3.5) * roundingUnit(transform);
}

double roundingTolerance(const Transform& transform, double resultRms) {
    const double smallestStep = byPrecision<double>(transform.precision, std::numeric_limits<float>::denorm_min(),
                                                    std::numeric_limits<double>::denorm_min());
    const double steps = 2 * std::max(1.0, std::sqrt(static_cast<double>(transform.length())) * transform.scale());
    return roundingTolerance(transform) + (resultRms > 0 ? smallestStep / resultRms * steps : 0);
}

double roundingTolerance(const Transform& transform, const Array& result, double resultRms) {
    const double whole = roundingTolerance(transform, resultRms);
    if (!std::isnormal(resultRms) || result.shape() != transform.outputShape())
        return whole;
    const double share = std::fmax(shareOfFirstBins(transform, result, resultRms), shareOfMean(result, resultRms));
    if (!(share > 0.5))
        return whole;
    // A constant meets only additions, unless the length has to be turned into a convolution.
    const double ofRest = roundingTolerance(transform);
    const double ofConstant =
        std::max(2 * epsilonOf(transform.precision), ofRest / (hasLargePrimeFactor(transform) ? 2 : 4));
    const double rest = std::max(0.0, 1 - share);
    return whole - ofRest + ofConstant + (ofRest - ofConstant) * std::sqrt(2 * rest);
}

double carelessRounding(const Transform& transform) {
    // An angle of 2 pi j k / n, computed as it stands, is off by up to n times the rounding of 2 pi.
    Index lengths = 0;
    for (const int axis : transform.axes)
        lengths += transform.shape[axis];
    const double ofAngles = 5 * epsilonOf(transform.precision) * static_cast<double>(lengths);
    return std::min(ofAngles + 2 * roundingTolerance(transform), largestAgreement / 10);
}

double Allowance::floor() const {
    return std::min(std::max(30 * relative, hidden), largestAgreement) * rms + noise;
}

Judgement judge(const Distances& distances, const Allowance& allowance) {
    // Where only empty bins were observed, the whole result sets the scale of an error.
    const double whole = std::max(distances.baseline, allowance.rms);
    const double yardstick = distances.baseline > allowance.floor() ? distances.baseline : whole;
    if (yardstick == 0) {
        const bool equal = distances.difference == 0;
        const double error = equal ? 0 : 1;
        return {.error = error, .errorBeyondDigits = error, .tolerance = allowance.relative, .agrees = equal};
    }
    const double arithmetic = allowance.relative * (allowance.stated ? yardstick : whole);
    const double hidden = std::min(distances.digits, allowance.hidden * whole);
    const double allowed = std::max(arithmetic, hidden) + allowance.noise;
    const bool covered = std::isfinite(allowed) && distances.beyondDigits <= allowed;

    constexpr double largestError = 1e150;
    Judgement judgement{.error = std::min(distances.difference / yardstick, largestError),
                        .errorBeyondDigits = std::min(distances.beyondDigits / yardstick, largestError),
                        .printedTolerance = (distances.digits / 2 + allowance.noise) / yardstick};
    judgement.agrees = covered && judgement.error <= largestAgreement;
    judgement.digitsTooCoarse = covered && !judgement.agrees;
    // Only the digits that were drawn on count, so that the error lies within the tolerance just if they agree.
    const double drawnOn = distances.difference - distances.beyondDigits;
    const double ofDigits = covered ? std::max(drawnOn, distances.digits / 2) : std::min(drawnOn, distances.digits);
    judgement.tolerance = std::fmin((allowed + ofDigits) / yardstick, largestAgreement);
    return judgement;
}

Judgement judge(const ErrorNorms& norms, const Array& expected, const Transform& transform, const Criteria& criteria) {
    const double relative =
        criteria.tolerance ? *criteria.tolerance : roundingTolerance(transform, expected, norms.baselineRms);
    Judgement judgement =
        judge({.baseline = norms.baselineRms, .difference = norms.errorRms, .beyondDigits = norms.errorRms},
              {.relative = relative, .rms = norms.baselineRms});
    judgement.agrees = judgement.agrees && norms.compared > 0 && norms.nonFiniteInOne == 0;
    return judgement;
}

} // namespace ffti
