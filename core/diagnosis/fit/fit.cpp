#include "core/diagnosis/fit/fit.h"

#include "core/support/parallel.h"

#include <cmath>
#include <utility>

namespace ffti::causes {
namespace {

constexpr std::size_t worstKept = 8;
constexpr std::size_t informativeKept = 256;
constexpr std::size_t unaccountedKept = 256;

double square(double value) {
    return value * value;
}

/// Sums of squares, of values brought near 1 so that they neither overflow nor vanish.
struct Sums {
    double predicted = 0;
    double difference = 0;
    /// What is left of the differences if the printer rounds, and if it cuts. One printer does the same throughout.
    double beyondRounding = 0;
    double beyondCutting = 0;
    double units = 0;
};

struct Piece {
    Sums sums;
    Fit fit;
};

void keepWorst(std::vector<Residual>& worst, const Residual& residual) {
    worst.insert(std::ranges::upper_bound(worst, residual.size, std::greater{}, &Residual::size), residual);
    if (worst.size() > worstKept)
        worst.pop_back();
}

template <typename T>
void appendUpTo(std::vector<T>& list, const std::vector<T>& more, std::size_t most) {
    list.insert(list.end(), more.begin(), more.begin() + std::min(more.size(), most - list.size()));
}

constexpr Index blockSize = 512;

struct BlockSums {
    double predicted = 0;
    double difference = 0;
    double peak = 0;
    double worst = 0;
    double informative = 0;
    double scored = 0;
    double unaccounted = 0;
};

/// A prediction of NaN isn't scored. Any other NaN, or an overflow, shows in the sums.
FFTI_VECTORISED BlockSums sumBlock(const double* values, const double* predictions, double normaliser, double floor) {
    double predicted = 0;
    double difference = 0;
    double peak = 0;
    double worst = 0;
    double informative = 0;
    double scored = 0;
    double unaccounted = 0;
#pragma omp simd reduction(+ : predicted, difference, informative, scored, unaccounted) reduction(max : peak, worst)
    for (Index i = 0; i < blockSize; ++i) {
        const double value = values[i];
        const double prediction = predictions[i];
        const bool isScored = !std::isnan(prediction);
        const double size = isScored ? std::abs(prediction) : 0.0;
        const double miss = isScored ? std::abs(value - prediction) : 0.0;
        const double isFilled = value != 0 ? 1.0 : 0.0;
        scored += isScored ? 1.0 : 0.0;
        unaccounted += isScored ? 0.0 : isFilled;
        predicted += size * normaliser * (size * normaliser);
        difference += miss * normaliser * (miss * normaliser);
        peak = size > peak ? size : peak;
        worst = miss > worst ? miss : worst;
        informative += size > floor ? 1.0 : 0.0;
    }
    return {predicted, difference, peak, worst, informative, scored, unaccounted};
}

/// Measures one piece of the observed values.
class Measurer {
public:
    Measurer(const ObservedResult& observed, const Allowance& allowance, double normaliser)
        : observed_(observed), allowance_(allowance), normaliser_(normaliser), floor_(allowance.floor()) {}

    Piece measure(Reading reading, const View& predicted, Index begin, Index end) {
        Index number = begin;
        if (reading == Reading::Parts && !observed_.isPrinted())
            for (; number + blockSize <= end; number += blockSize)
                addBlock(predicted, number);
        for (; number < end; ++number)
            add(observed_.known(number), predictionFor(predicted, reading, observed_.known(number)));
        if (!observed_.isPrinted())
            sums_.beyondRounding = sums_.beyondCutting = sums_.difference;
        return {sums_, std::move(fit_)};
    }

private:
    void addBlock(const View& predicted, Index first) {
        std::array<double, blockSize> values;
        std::array<double, blockSize> predictions;
        observed_.parts().read(first, values);
        predicted.read(first, predictions);
        const BlockSums block = sumBlock(values.data(), predictions.data(), normaliser_, floor_);
        const bool hasValuesToKeep = block.worst > leastWorst_ ||
                                     (block.informative > 0 && fit_.informative.size() < informativeKept) ||
                                     (block.unaccounted > 0 && fit_.unaccountedParts.size() < unaccountedKept);
        const bool reachesFill = block.unaccounted > 0 && first + blockSize > observed_.fillStart();
        if (!std::isfinite(block.predicted + block.difference) || hasValuesToKeep || reachesFill) {
            for (Index i = 0; i < blockSize; ++i)
                add(first + i, predictions[i]);
            return;
        }
        sums_.predicted += block.predicted;
        sums_.difference += block.difference;
        fit_.scored += static_cast<Index>(block.scored);
        fit_.unaccounted += static_cast<Index>(block.unaccounted);
        fit_.peak = std::max(fit_.peak, block.peak);
        fit_.informativeCells += static_cast<Index>(block.informative) / observed_.width();
    }

    void add(Index part, double prediction) {
        const double value = observed_.parts()[part];
        if (!std::isfinite(prediction)) {
            if (value != 0 && part < observed_.fillStart() && fit_.unaccounted++ < Index{unaccountedKept})
                fit_.unaccountedParts.push_back(part);
            return;
        }
        ++fit_.scored;
        const bool finite = std::isfinite(value);
        fit_.nonFinite += finite ? 0 : 1;
        const double size = std::abs(prediction);
        const double difference = finite ? std::abs(value - prediction) : std::max(size, allowance_.rms);
        const double unit = observed_.unit(part);
        double excess = difference;
        if (observed_.isPrinted()) {
            const double beyondRounding = std::max(0.0, difference - unit / 2);
            const bool towardsZero = std::abs(value) <= size && value * prediction >= 0;
            const double beyondCutting = towardsZero ? std::max(0.0, difference - unit) : difference;
            excess = std::min(beyondRounding, beyondCutting);
            sums_.units += square(unit * normaliser_);
            sums_.beyondRounding += square(beyondRounding * normaliser_);
            sums_.beyondCutting += square(beyondCutting * normaliser_);
        }
        sums_.predicted += square(size * normaliser_);
        sums_.difference += square(difference * normaliser_);
        fit_.peak = std::max(fit_.peak, size);
        if (excess > leastWorst_ || !finite) {
            keepWorst(fit_.worst, {part, prediction, finite ? excess : std::numeric_limits<double>::infinity()});
            leastWorst_ = fit_.worst.size() == worstKept ? fit_.worst.back().size : 0;
        }
        if (size > floor_ + 0.9 * unit) {
            const Index cell = observed_.isComplex() ? part / 2 : part;
            fit_.informativeCells += std::exchange(lastInformativeCell_, cell) != cell ? 1 : 0;
            if (fit_.informative.size() < informativeKept)
                fit_.informative.push_back({part, prediction, difference});
        }
    }

    const ObservedResult& observed_;
    const Allowance& allowance_;
    double normaliser_;
    double floor_;
    Sums sums_;
    Fit fit_;
    Index lastInformativeCell_ = -1;
    double leastWorst_ = 0;
};

void add(Piece& all, const Piece& piece) {
    all.sums.predicted += piece.sums.predicted;
    all.sums.difference += piece.sums.difference;
    all.sums.beyondRounding += piece.sums.beyondRounding;
    all.sums.beyondCutting += piece.sums.beyondCutting;
    all.sums.units += piece.sums.units;
    all.fit.scored += piece.fit.scored;
    all.fit.unaccounted += piece.fit.unaccounted;
    all.fit.nonFinite += piece.fit.nonFinite;
    all.fit.informativeCells += piece.fit.informativeCells;
    all.fit.peak = std::max(all.fit.peak, piece.fit.peak);
    for (const Residual& residual : piece.fit.worst)
        keepWorst(all.fit.worst, residual);
    appendUpTo(all.fit.informative, piece.fit.informative, informativeKept);
    appendUpTo(all.fit.unaccountedParts, piece.fit.unaccountedParts, unaccountedKept);
}

/// A value of the size that the sums will meet.
double typicalSize(const ObservedResult& observed, Reading reading, const View& predicted, const Allowance& allowance) {
    double size = allowance.rms;
    std::size_t seen = 0;
    for (Index number = 0; number < observed.knownCount() && allowance.rms == 0; ++number) {
        const double prediction = predictionFor(predicted, reading, observed.known(number));
        size = std::isfinite(prediction) ? std::max(size, std::abs(prediction)) : size;
        if (std::isnormal(prediction) && ++seen == informativeKept)
            break;
    }
    return size > 0 ? std::max(size, 1e-300) : 1;
}

/// Small whole numbers may have been rounded to that, or be just what a printer of many digits was given. Only if the
/// differences are as large as rounding leaves them is the first the likelier.
bool mayBeExact(const ObservedResult& observed, const Fit& fit, const Allowance& allowance) {
    const auto& printing = observed.dataset().printing;
    if (!printing || !printing->integers || allowance.stated)
        return false;
    constexpr double errorOfThreeDigits = 5e-3;
    const bool drawsOnDigits = fit.error > errorOfThreeDigits && fit.residual > allowance.ofOneNumber();
    return drawsOnDigits && fit.residual < fit.digits / 10;
}

} // namespace

Fit measureFit(const ObservedResult& observed, Reading reading, const View& predicted, const Allowance& allowance,
               const std::stop_token& stop) {
    const double typical = typicalSize(observed, reading, predicted, allowance);
    // Each piece finds its own worst values the slow way at first, so pieces are long.
    constexpr Index grain = 8 * elementGrain;
    std::vector<Piece> pieces((observed.knownCount() + grain - 1) / grain);
    parallelFor(observed.knownCount(), grain, [&](Index begin, Index end) {
        throwIfStopped(stop);
        pieces[begin / grain] = Measurer(observed, allowance, 1 / typical).measure(reading, predicted, begin, end);
    });
    for (std::size_t piece = 1; piece < pieces.size(); ++piece)
        add(pieces[0], pieces[piece]);
    const Sums& sums = pieces[0].sums;
    Fit fit = std::move(pieces[0].fit);

    const auto rms = [&](double sum) {
        return std::sqrt(sum / static_cast<double>(std::max<Index>(fit.scored, 1))) * typical;
    };
    fit.residual = rms(sums.difference);
    fit.digits = rms(sums.units);
    static_cast<Judgement&>(fit) = judge({.baseline = rms(sums.predicted),
                                          .difference = fit.residual,
                                          .beyondDigits = rms(std::min(sums.beyondRounding, sums.beyondCutting)),
                                          .digits = fit.digits},
                                         allowance);
    if (fit.agrees && mayBeExact(observed, fit, allowance)) {
        fit.agrees = false;
        fit.digitsTooCoarse = true;
    }
    if (fit.scored == 0 || fit.nonFinite > 0)
        fit.agrees = fit.digitsTooCoarse = false;
    return fit;
}

} // namespace ffti::causes
