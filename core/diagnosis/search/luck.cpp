#include "core/diagnosis/search/luck.h"

#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/search/chain_traits.h"
#include "core/diagnosis/search/distinct_sizes.h"
#include "core/diagnosis/search/need.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>

namespace ffti::causes {
namespace {

/// About -log2 of the chance that unrelated values would match so closely. Each fitted number uses one value up.
double bitsMatched(const Trial& trial, const Trial& intended) {
    const Fit& fit = trial.fit();
    std::vector<Residual> values = fit.informative;
    std::ranges::sort(values, std::greater{}, [](const Residual& value) { return std::abs(value.predicted); });
    const auto& printing = trial.observed().dataset().printing;
    const bool exactWholeNumbers = printing && printing->integers && fit.error < 1e-12;
    const Index usedUp = shapingNumbersOf(trial.program());
    // Digits that were right without the chain are no evidence for it, unless its claim is that they are right.
    const bool claimsRest = fit.scored < intended.fit().scored || onlyRoundsResult(trial.program());
    const double unknown = claimsRest || intended.holds() ? fit.peak : 4 * intended.fit().residual;
    double bits = 0;
    for (Index i = std::min<Index>(usedUp, std::ssize(values) / 2 + 1); i < std::ssize(values); ++i) {
        const double size = std::abs(values[i].predicted);
        const double window = windowOf(values[i], trial);
        double worth = std::log2(1 + 2 * std::min(size, unknown) / window);
        if (exactWholeNumbers)
            worth = std::max(worth, policy::bitsOfExactWholeNumber);
        const bool repeats = i > 0 && std::abs(values[i - 1].predicted) - size < window;
        bits += repeats ? std::min(worth, policy::bitsOfRepeat) : worth;
    }
    // In a whole result, each empty value that is empty where it should be counts too.
    if (isWhole(trial) && std::ssize(values) < fit.scored) {
        const Index empty = fit.scored / trial.observed().width() - fit.informativeCells;
        bits += std::min(policy::bitsOfRepeat * static_cast<double>(empty), 2 * policy::marginBits);
    }
    return bits;
}

/// A fitted number so large that the real input no longer shows beside it would fit any input.
bool swampsInput(const Trial& trial, const Trial& intended) {
    const double unseen = trial.fit().tolerance * trial.run()->rms;
    return trial.program().fittedNumbers() > 0 && unseen > intended.run()->rms / 10;
}

} // namespace

bool couldBeLuck(const Trial& trial, const Trial& intended, double chainsTried) {
    if (swampsInput(trial, intended))
        return true;
    const Index fitted = trial.program().fittedNumbers();
    const Index cells = trial.fit().informativeCells;
    const bool dropsValues = trial.fit().scored + namedPartsOf(trial.program()) < trial.observed().knownCount();
    if ((!isWhole(trial) || dropsValues) && cells < policy::fewestValuesOfPart + 2 * fitted)
        return true;
    return bitsMatched(trial, intended) < bitsSearched(trial.program(), chainsTried) + policy::marginBits;
}

double bitsSearched(const Program& program, double chainsTried) {
    const bool wasPicked = program.length() > 1 || !program.links().front()->effect.locatesOnly;
    double bits = wasPicked ? std::log2(std::max(chainsTried, 1.0)) : 0;
    for (const auto& link : program.links())
        bits += std::log2(link->effect.choices) + (link->effect.fittedNumbers > 0 ? policy::bitsOfFit : 0);
    return bits;
}

double bitsOfFaintMatch(const Trial& trial, const Trial& intended) {
    const Program& program = trial.program();
    if (program.length() != 1 || program.fittedNumbers() > 0 || structuralLinks(program).empty())
        return 0;
    if (trial.reading() != intended.reading() || trial.fit().unaccounted > 0 || trial.isOverlong())
        return 0;
    if (!(intended.fit().errorBeyondDigits < largestAgreement / 10) || !lowersError(trial, intended))
        return 0;
    const ObservedResult& observed = trial.observed();
    std::vector<double> changes;
    std::vector<double> misses;
    constexpr Index mostSamples = 512;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        const double predicted = trial.predictionFor(part);
        const double change = std::abs(predicted - intended.predictionFor(part));
        if (!(change > observed.unit(part)))
            continue;
        changes.push_back(change);
        misses.push_back(std::abs(observed.parts()[part] - predicted));
    }
    if (misses.empty())
        return 0;
    std::vector<double> sorted = misses;
    std::ranges::sort(sorted);
    const double window = std::max(sorted[sorted.size() / 2], epsilonOf(Precision::Double) * intended.run()->rms);
    DistinctSizes distinct(window / 8);
    double bits = 0;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Index before = distinct.count();
        if (changes[i] > 2 * window)
            distinct.add(changes[i]);
        if (distinct.count() > before)
            bits += std::log2(changes[i] / (misses[i] + window));
    }
    return distinct.count() >= policy::fewestValuesFollowed ? bits : 0;
}

} // namespace ffti::causes
