#include "core/diagnosis/fit/phase_ramp.h"

#include "core/diagnosis/fit/rotation.h"

#include <cmath>
#include <numbers>

namespace ffti::causes {
namespace {

using Vector = std::array<double, maxRank>;

constexpr double turn = 2 * std::numbers::pi;

/// The angle by which a delay of one sample turns that bin.
double slopeAt(Index bin, Index length, Frequencies frequencies, const Transform& plan) {
    const Index firstNegative = frequencies == Frequencies::NyquistNegative ? (length + 1) / 2 : length / 2 + 1;
    const bool negative = frequencies != Frequencies::Unsigned && bin >= firstNegative;
    const double frequency = static_cast<double>(negative ? bin - length : bin) / static_cast<double>(length);
    return (plan.kind == Kind::C2C && plan.isInverse() ? turn : -turn) * frequency;
}

Vector slopesAt(const Coordinates& bin, const Transform& plan, Frequencies frequencies) {
    Vector slopes{};
    for (const int axis : plan.axes)
        slopes[axis] = slopeAt(bin[axis], plan.shape[axis], frequencies, plan);
    return slopes;
}

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Solves normal equations by elimination. An unknown that they say nothing of is 0.
Vector solved(std::array<Vector, maxRank> matrix, Vector right) {
    double negligible = 0;
    for (int row = 0; row < maxRank; ++row)
        negligible += 1e-12 * matrix[row][row];
    for (int pivot = 0; pivot < maxRank; ++pivot)
        for (int row = 0; row < maxRank && matrix[pivot][pivot] > negligible; ++row) {
            if (row == pivot || matrix[row][pivot] == 0)
                continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            right[row] -= factor * right[pivot];
            for (int column = 0; column < maxRank; ++column)
                matrix[row][column] -= factor * matrix[pivot][column];
        }
    for (int row = 0; row < maxRank; ++row)
        right[row] = matrix[row][row] > negligible ? right[row] / matrix[row][row] : 0;
    return right;
}

bool isOnNyquist(const Coordinates& bin, const Transform& plan) {
    return std::ranges::any_of(plan.axes, [&](int axis) { return 2 * bin[axis] == plan.shape[axis]; });
}

/// The lowest bins, which unwrap the phase, and an even sample of the others. Nothing if magnitudes differ.
std::vector<PhaseSample> phasesBetween(const View& meant, const View& seen, const Trial& trial) {
    const Transform& plan = trial.program().plan();
    const Shape shape = plan.isReal() ? plan.halfShape() : plan.shape;
    const Indexer indexer(shape);
    constexpr Index mostSamples = 2048;
    const Index stride = indexer.size() / mostSamples | 1;
    std::vector<Index> cells;
    for (Index cell = 0; cell < indexer.size(); cell += stride)
        cells.push_back(cell);
    for (const int axis : plan.axes)
        for (Index bin = 1; bin < shape[axis] && stride > 1; bin *= 2)
            cells.push_back(bin * stridesOf(shape)[axis]);

    double peak = 0;
    for (const Index cell : cells)
        peak = std::fmax(peak, std::abs(meant.cell(cell, true)));
    std::vector<PhaseSample> samples;
    const double faintest = 30 * (trial.allowance().relative + trial.fit().printedTolerance) * peak /
                            std::sqrt(static_cast<double>(cells.size()));
    for (const Index cell : cells) {
        const Complex value = meant.cell(cell, true);
        const double angle = std::arg(seen.cell(cell, true) / value);
        const Coordinates bin = indexer.cell(cell);
        // At Nyquist the conventions differ.
        if (std::abs(value) > faintest && std::isfinite(angle) && !isOnNyquist(bin, plan))
            samples.push_back({bin, angle, std::norm(value / peak)});
    }
    return samples;
}

} // namespace

Step turningPhases(const PhaseRamp& ramp, const Transform& plan) {
    const Form form = plan.kind == Kind::C2R ? inputForm(plan) : outputForm(plan);
    const Indexer indexer(form.shape);
    auto turns = std::make_shared<std::array<std::vector<Complex>, maxRank>>();
    for (int axis = 0; axis < indexer.rank; ++axis)
        for (Index bin = 0; bin < indexer.lengths[axis]; ++bin) {
            const double slope = plan.transforms(axis) ? slopeAt(bin, plan.shape[axis], ramp.frequencies, plan) : 0;
            (*turns)[axis].push_back(std::polar(1.0, slope * ramp.delays[axis]));
        }
    return multiplyingCells(form, [indexer, turns](Index cell) {
        const Coordinates bin = indexer.cell(cell);
        Complex factor = (*turns)[0][bin[0]];
        for (int axis = 1; axis < indexer.rank; ++axis)
            factor = product(factor, (*turns)[axis][bin[axis]]);
        return factor;
    });
}

FittedRamp fitPhaseRamp(std::vector<PhaseSample> samples, const Transform& plan, Frequencies frequencies) {
    const auto steepness = [&](const PhaseSample& sample) {
        const Vector slopes = slopesAt(sample.bin, plan, frequencies);
        return dot(slopes, slopes);
    };
    std::ranges::stable_sort(samples, {}, steepness);
    // Each angle is unwrapped by the fit to the lower bins before it.
    FittedRamp fitted{{frequencies}};
    Vector& delays = fitted.ramp.delays;
    const auto leftAt = [&](const PhaseSample& sample, const Vector& slopes) {
        return std::remainder(sample.angle - dot(slopes, delays), turn);
    };
    std::array<Vector, maxRank> matrix{};
    Vector right{};
    for (const PhaseSample& sample : samples) {
        const Vector slopes = slopesAt(sample.bin, plan, frequencies);
        const double angle = dot(slopes, delays) + leftAt(sample, slopes);
        for (int row = 0; row < maxRank; ++row) {
            right[row] += sample.weight * slopes[row] * angle;
            for (int column = 0; column < maxRank; ++column)
                matrix[row][column] += sample.weight * slopes[row] * slopes[column];
        }
        delays = solved(matrix, right);
    }
    // Summing leaves errors of its own, which one more step takes away.
    right = {};
    double weights = 0;
    for (const PhaseSample& sample : samples) {
        const Vector slopes = slopesAt(sample.bin, plan, frequencies);
        const double left = leftAt(sample, slopes);
        for (int row = 0; row < maxRank; ++row)
            right[row] += sample.weight * slopes[row] * left;
        fitted.residual += sample.weight * left * left;
        weights += sample.weight * (steepness(sample) > 0 ? 1 : 0);
    }
    const Vector correction = solved(matrix, right);
    for (int axis = 0; axis < maxRank; ++axis)
        delays[axis] += correction[axis];
    fitted.residual = std::sqrt(fitted.residual / weights);
    return fitted;
}

std::vector<PhaseRamp> fractionalDelaysOf(const Trial& trial) {
    const Transform& plan = trial.program().plan();
    std::vector<PhaseSample> samples;
    if (plan.kind != Kind::C2R && keepsMagnitudes(trial))
        samples = phasesBetween({&trial.run()->result}, {trial.observedResult()}, trial);
    else if (plan.kind == Kind::C2R && trial.knownShare() == 1 && trial.impliedInput() != nullptr)
        samples = phasesBetween({&trial.planInput()}, {trial.impliedInput()}, trial);
    std::vector<PhaseRamp> ramps;
    for (const Frequencies frequencies : {Frequencies::NyquistNegative, Frequencies::Unsigned}) {
        if (samples.empty())
            break;
        auto [ramp, residual] = fitPhaseRamp(samples, plan, frequencies);
        constexpr double largestResidual = 0.02;
        const double slack = 4 * residual + 1e-9;
        bool fractional = false;
        for (double& delay : ramp.delays) {
            if (std::abs(delay - std::round(delay)) <= slack)
                delay = std::round(delay);
            else
                fractional = true;
        }
        if (!(residual < largestResidual) || !fractional)
            continue;
        ramps.push_back(ramp);
        if (frequencies == Frequencies::NyquistNegative)
            ramps.push_back({Frequencies::NyquistPositive, ramp.delays});
    }
    return ramps;
}

} // namespace ffti::causes
