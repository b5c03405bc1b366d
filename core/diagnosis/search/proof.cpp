#include "core/diagnosis/search/proof.h"

#include <cmath>

namespace ffti::causes {
namespace {

/// Beyond what the search itself uses up, a wrong chain must be a thousand times too unlikely to match by chance.
constexpr double marginBits = 10;
/// Symmetry repeats values, so a repeat shows little more than its place and sign.
constexpr double bitsOfRepeat = 2.5;

/// About log2 of how many chains as ordinary as this one are tried.
double bitsSearched(const Program& program) {
    constexpr std::array bitsByRarity{4.5, 6.0, 7.5, 7.5};
    double bits = 0;
    for (const auto& link : program.links())
        bits += bitsByRarity[static_cast<std::size_t>(link->rarity)] + std::log2(link->effect.choices) +
                (link->effect.freeParameters > 0 ? 4 : 0);
    return bits;
}

/// About -log2 of the chance that unrelated values would match so closely. Each fitted number uses one value up.
double bitsMatched(const Trial& trial, Index freeParameters) {
    const Fit& fit = trial.fit();
    std::vector<Residual> values = fit.informative;
    std::ranges::sort(values, std::greater{}, [](const Residual& value) { return std::abs(value.predicted); });
    const double rounding = trial.allowance().relative * (trial.allowance().rms > 0 ? trial.allowance().rms : fit.peak);
    double bits = 0;
    for (Index i = std::min<Index>(freeParameters, std::ssize(values) / 2 + 1); i < std::ssize(values); ++i) {
        const double size = std::abs(values[i].predicted);
        const double window = std::max({trial.observed().unit(values[i].part), rounding, 2 * values[i].size,
                                        std::min(3 * fit.residual, 2 * trial.allowance().noise)});
        const double worth = std::log2(1 + 2 * size / window);
        const bool repeats = i > 0 && std::abs(values[i - 1].predicted) - size < window;
        bits += repeats ? std::min(worth, bitsOfRepeat) : worth;
    }
    return bits;
}

/// A tail can't be dismissed as garbage if it holds the very values that belong there.
bool dismissesGoodValues(const Trial& trial, const Trial& intended) {
    const auto& parts = trial.fit().unaccountedParts;
    constexpr std::size_t mostStrayParts = 4;
    if (trial.program().links().back()->cause->lastResort && parts.size() <= mostStrayParts)
        return false;
    const double gain = trial.run()->rms > 0 ? trial.allowance().rms / trial.run()->rms : 0;
    const auto good = std::ranges::count_if(parts, [&](Index part) {
        return std::ranges::any_of(std::array{&trial, &intended}, [&](const Trial* source) {
            const double belongs = gain * std::abs(predictionFor({&source->run()->result}, trial.reading(), part));
            return std::abs(std::abs(trial.observed().parts()[part]) - belongs) < 0.02 * belongs;
        });
    });
    return good >= 2 && 5 * good > std::ssize(parts);
}

/// Several mistakes that together only pick out values that were right anyway explain nothing.
bool onlyPicksOut(const Trial& trial, const Trial& intended, const Rank& rank) {
    const auto wasRight = [&](const Residual& each) {
        return std::abs(intended.predictionFor(each.part) - each.predicted) < 1e-4 * std::abs(each.predicted);
    };
    return rank.length > 1 && rank.unaccounted > 0 && !rank.lastResort && trial.reading() == intended.reading() &&
           std::ranges::all_of(trial.fit().informative, wasRight);
}

/// Any unit tone has a peak of the same height, so the peak's place is the only evidence, and it can't bear much.
bool toneSuffices(const Trial& trial, const Rank& rank) {
    const Form form = trial.program().form();
    if (rank.freeParameters > 0 || rank.lastResort || trial.observed().extent(trial.reading()) < form.parts() ||
        trial.observed().knownCount() < trial.observed().parts().size())
        return false;
    Index steps = 0;
    Rarity rarest = Rarity::Common;
    for (const auto& link : trial.program().links())
        if (!link->effect.onlyScales) {
            ++steps;
            rarest = std::max(rarest, link->rarity);
        }
    const Index peaks = trial.fit().informativeCells;
    const Index unpairedPeaks = (peaks + 1) / 2;
    const double places = static_cast<double>(unpairedPeaks) * std::log2(static_cast<double>(form.cells()));
    return (steps <= 1 && rarest <= (peaks > 1 ? Rarity::Uncommon : Rarity::Common)) ||
           places >= bitsSearched(trial.program()) + 4;
}

} // namespace

Rank::Rank(const Trial& trial)
    : overlong(trial.isOverlong()), unaccounted(trial.fit().unaccounted), length(trial.program().length()) {
    for (const auto& link : trial.program().links()) {
        // A known window or a short copy has nothing to fit, so it can't mimic a longer chain by chance.
        lastResort =
            lastResort || (link->cause->lastResort && (link->effect.freeParameters > 0 || link->effect.output));
        freeParameters += link->effect.freeParameters;
    }
}

bool isTone(const Trial& trial) {
    const Fit& fit = trial.fit();
    constexpr Index mostPeaks = 8;
    if (fit.informativeCells < 3)
        return true;
    if (fit.informativeCells > mostPeaks || 4 * fit.informativeCells * trial.observed().width() > fit.scored)
        return false;
    // Several tones of different heights are as good as any other values.
    const auto height = [&](const Residual& value) {
        return std::abs(trial.observed().dataset().values.at(value.part / trial.observed().width()));
    };
    return std::ranges::all_of(fit.informative, [&](const Residual& value) {
        return std::abs(height(value) - height(fit.informative[0])) < 0.01 * height(value);
    });
}

Proof weigh(const Trial& trial, const Trial& intended) {
    const auto& links = trial.program().links();
    if (links.size() == 1 && links[0]->effect.selfEvident)
        return Proof::Proved;
    const Fit& fit = trial.fit();
    const Fit& before = intended.fit();
    const Rank rank(trial);
    const bool improves =
        before.holdsPooled ? !rank.overlong : before.nonFinite > 0 || 2.5 * fit.misfit < before.misfit;
    // Reinterpreted bytes are judged loosely, and that alone mustn't make the match.
    const bool onlyLoosens = trial.allowance().rms == 0 && 2.5 * fit.error > before.error;
    if (!improves || onlyLoosens || fit.informativeCells == 0 || fit.unaccounted > 3 * fit.scored ||
        dismissesGoodValues(trial, intended) || onlyPicksOut(trial, intended, rank))
        return Proof::Empty;

    constexpr Index leastValues = 3;
    const Index needed = leastValues + rank.freeParameters + std::min<Index>(rank.freeParameters, 4);
    const bool enough = isTone(trial) ? toneSuffices(trial, rank) : fit.informativeCells >= needed;
    return enough && bitsMatched(trial, rank.freeParameters) >= bitsSearched(trial.program()) + marginBits
               ? Proof::Proved
               : Proof::TooFewValues;
}

} // namespace ffti::causes
