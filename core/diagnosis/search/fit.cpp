#include "core/diagnosis/search/fit.h"

#include "core/support/parallel.h"

#include <cmath>

namespace ffti::causes {
namespace {

constexpr std::size_t worstKept = 8;
constexpr std::size_t informativeKept = 256;
constexpr std::size_t unaccountedKept = 64;

double square(double value) {
    return value * value;
}

/// Sums of squares, of values brought near 1 so that they neither overflow nor vanish.
struct Sums {
    double predicted = 0;
    double difference = 0;
    double excess = 0;
    double units = 0;
    double misfit = 0;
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

struct Measurer {
    const Observation& observed;
    Reading reading;
    const View& predicted;
    const Allowance& allowance;
    double normaliser;

    Piece measure(Index begin, Index end) const {
        Sums sums;
        Fit fit;
        const double floor = allowance.floor();
        const double noise = allowance.noise + allowance.relative * allowance.rms;
        const bool printed = observed.isPrinted();
        const int cellShift = observed.isComplex() ? 1 : 0;
        Index lastInformativeCell = -1;
        double leastWorst = 0;
        for (Index number = begin; number < end; ++number) {
            const Index part = observed.known(number);
            const double value = observed.parts()[part];
            const double prediction = predictionFor(predicted, reading, part);
            if (!std::isfinite(prediction)) {
                if (value != 0 && part < observed.fillStart() && fit.unaccounted++ < Index{unaccountedKept})
                    fit.unaccountedParts.push_back(part);
                continue;
            }
            ++fit.scored;
            const bool finite = std::isfinite(value);
            fit.nonFinite += finite ? 0 : 1;
            const double size = std::abs(prediction);
            const double difference = finite ? std::abs(value - prediction) : std::max(size, allowance.rms);
            double unit = 0;
            double excess = difference;
            if (printed) {
                unit = observed.unit(part);
                // Cutting can lose a whole unit, but a printed 1 for a 0 is no rounding.
                excess = std::max(0.0, difference - (size > 4 * unit ? unit : 0.99 * unit));
                sums.units += square(unit * normaliser);
                sums.misfit += unit + noise > 0 ? square(difference / (unit + noise)) : 0;
                sums.excess += square(excess * normaliser);
            }
            sums.predicted += square(size * normaliser);
            sums.difference += square(difference * normaliser);
            fit.peak = std::max(fit.peak, size);
            if (excess > leastWorst || !finite) {
                keepWorst(fit.worst, {part, prediction, finite ? difference : std::numeric_limits<double>::infinity()});
                leastWorst = fit.worst.size() == worstKept && !printed ? fit.worst.back().size : 0;
            }
            if (size > floor + 0.9 * unit) {
                fit.informativeCells += part >> cellShift != lastInformativeCell ? 1 : 0;
                lastInformativeCell = part >> cellShift;
                if (fit.informative.size() < informativeKept)
                    fit.informative.push_back({part, prediction, difference});
            }
        }
        if (!printed)
            sums.excess = sums.difference;
        return {sums, std::move(fit)};
    }
};

void add(Piece& all, const Piece& piece) {
    all.sums = {all.sums.predicted + piece.sums.predicted, all.sums.difference + piece.sums.difference,
                all.sums.excess + piece.sums.excess, all.sums.units + piece.sums.units,
                all.sums.misfit + piece.sums.misfit};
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
double typicalSize(const Observation& observed, Reading reading, const View& predicted, const Allowance& allowance) {
    double size = allowance.rms;
    for (Index number = 0; number < observed.knownCount() && allowance.rms == 0; ++number) {
        const double prediction = predictionFor(predicted, reading, observed.known(number));
        size = std::isfinite(prediction) ? std::max(size, std::abs(prediction)) : size;
        if (size > 0 && number > Index{informativeKept})
            break;
    }
    return size > 0 ? std::max(size, 1e-300) : 1;
}

} // namespace

Fit measureFit(const Observation& observed, Reading reading, const View& predicted, const Allowance& allowance,
               const std::stop_token& stop) {
    const double typical = typicalSize(observed, reading, predicted, allowance);
    const Measurer measurer{observed, reading, predicted, allowance, 1 / typical};
    std::vector<Piece> pieces((observed.knownCount() + elementGrain - 1) / elementGrain);
    forPieces(observed.knownCount(), [&](Index begin, Index end) {
        throwIfStopped(stop);
        pieces[begin / elementGrain] = measurer.measure(begin, end);
    });
    for (std::size_t piece = 1; piece < pieces.size(); ++piece)
        add(pieces[0], pieces[piece]);
    const Sums& sums = pieces[0].sums;
    Fit fit = std::move(pieces[0].fit);

    const double root = std::sqrt(static_cast<double>(std::max<Index>(fit.scored, 1)));
    const double size = std::sqrt(sums.predicted);
    const double units = std::sqrt(sums.units);
    const double difference = std::min(std::sqrt(sums.difference), 1e150);
    const double excess = std::min(std::sqrt(sums.excess), 1e150);
    // Where only empty bins were observed, the whole result sets the scale of an error.
    const double whole = std::max(size, allowance.rms / typical * root);
    const double yardstick = size > allowance.floor() / typical * root ? size : whole;
    // Digits too few to show it may hide that the result was computed in single precision.
    const double hidden = std::min(units, 10 * epsilonOf(Precision::Single) * whole);
    const double noise = allowance.noise / typical * root;
    const double allowed = std::max(allowance.relative * whole, hidden) + noise;
    const bool comparable = fit.scored > 0 && fit.nonFinite == 0;
    fit.holds = comparable && excess <= allowed && (yardstick > 0 || fit.worst.empty());
    // Cutting, the worst way to print, errs by 0.58 of a unit.
    fit.holdsPooled =
        fit.holds || (comparable && size > 0 && difference <= std::min(allowed + 0.6 * units, 0.01 * size));
    fit.residual = difference / root * typical;
    fit.misfit = observed.isPrinted() ? std::sqrt(sums.misfit) / root : allowed > 0 ? difference / allowed : 0;
    if (yardstick == 0) {
        fit.error = fit.holds ? 0 : 1;
        fit.tolerance = allowance.relative;
        return fit;
    }
    fit.error = difference / yardstick;
    fit.printedTolerance = (units + noise) / yardstick;
    fit.tolerance = (allowed + units) / yardstick;
    // Only the digits that were drawn on count, so that a failed fit never lies within its tolerance.
    if (!fit.holdsPooled && fit.tolerance >= fit.error)
        fit.tolerance = (difference - excess + allowed) / yardstick;
    return fit;
}

} // namespace ffti::causes
