#include "core/diagnosis/search/need.h"

#include "core/diagnosis/search/chain_traits.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>

namespace ffti::causes {
namespace {

/// A tail can't be dismissed as garbage if it holds the very values that belong there.
bool dismissesGoodValues(const Trial& trial, const Trial& intended) {
    const auto& parts = trial.fit().unaccountedParts;
    const double gain = trial.run()->rms > 0 ? trial.allowance().rms / trial.run()->rms : 0;
    const auto belongsIn = [&](const Trial& source, Index part) {
        const double belongs = gain * std::abs(predictionFor({&source.run()->result}, trial.reading(), part));
        return std::abs(std::abs(trial.observed().parts()[part]) - belongs) < 0.02 * belongs;
    };
    const auto good =
        std::ranges::count_if(parts, [&](Index part) { return belongsIn(trial, part) || belongsIn(intended, part); });
    return good >= 2 && 5 * good > std::ssize(parts);
}

/// Nor if it follows them: then it was computed, if wrongly.
bool dismissesRelatedValues(const Trial& trial, const Trial& intended) {
    // Square roots keep one large value from deciding it.
    const auto compressed = [](double value) { return std::copysign(std::sqrt(std::abs(value)), value); };
    long double products = 0;
    long double seenSquares = 0;
    long double meantSquares = 0;
    int count = 0;
    for (const Index part : trial.fit().unaccountedParts) {
        const double seen = trial.observed().parts()[part];
        const double meant = intended.predictionFor(part);
        if (!std::isfinite(seen) || !(std::abs(meant) > intended.allowance().floor()))
            continue;
        products += compressed(seen) * compressed(meant);
        seenSquares += std::abs(seen);
        meantSquares += std::abs(meant);
        ++count;
    }
    // Values of one sign follow each other whatever they are.
    const bool isSpectrum = intended.program().form().complex && !intended.program().plan().isInverse();
    if (!isSpectrum || count < policy::fewestValuesOfRelation || products <= 0)
        return false;
    const long double explained = products * products / (seenSquares * meantSquares);
    return explained * (count - 1) > policy::significanceOfRelation * policy::significanceOfRelation * (1 - explained);
}

/// A chain that changes the structure is idle if all it predicts is what was intended, times some factor. Its links
/// cancel, or pick out values that were right anyway, or stand in for a scale.
bool onlyRestatesIntended(const Trial& trial, const Trial& intended) {
    const auto& values = trial.fit().informative;
    const Index links = std::ssize(structuralLinks(trial.program()));
    if (links == 0 || values.size() < 2 || trial.reading() != intended.reading() || trial.run()->rms == 0)
        return false;
    const Residual largest =
        std::ranges::max(values, {}, [](const Residual& each) { return std::abs(each.predicted); });
    const double ratio = largest.predicted / intended.predictionFor(largest.part);
    const double gain = trial.allowance().rms / trial.run()->rms;
    // The fit lists only its first values, so a sample of all of them is compared.
    const ObservedResult& observed = trial.observed();
    const double slack = trial.allowance().floor() + trial.fit().residual;
    constexpr Index mostSamples = 4096;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        if (std::abs(trial.predictionFor(part) - ratio * intended.predictionFor(part)) > 3 * slack)
            return false;
    }
    const bool standsInForScale = std::abs(std::abs(ratio) / gain - 1) > 0.01;
    // One link may drop values and leave the rest, and a stray may lie beside an unwritten tail.
    const bool cancels = links > 1 && ratio > 0 && (namedPartsOf(trial.program()) == 0 || dismissedBy(trial) > 0);
    return standsInForScale || cancels;
}

/// A value that is just as it was intended is no stray. If a chain calls it one, its other links made it so.
bool blamesRightValue(const Trial& trial, const Trial& intended) {
    const auto wasRight = [&](Index part) {
        const double value = trial.observed().parts()[part];
        return std::abs(value - intended.predictionFor(part)) <= 1e-4 * std::abs(value);
    };
    const auto& parts = trial.fit().unaccountedParts;
    const auto size = [&](Index part) { return std::abs(trial.observed().parts()[part]); };
    if (parts.empty() || trial.program().length() < 2 || trial.reading() != intended.reading())
        return false;
    // Bin 0 stays where it is under most mistakes, so only a scale is refuted by it.
    const auto scales = [](const LinkPointer& link) { return link->effect.nature == Nature::Scale; };
    return std::ranges::any_of(trial.program().links(), scales) && wasRight(std::ranges::max(parts, {}, size));
}

/// Whether the link only accounts for the rounding of printed digits.
bool fitsOnlyDigits(const Link& link, const Trial& trial) {
    const bool rounds = link.effect.nature == Nature::Rounding;
    const bool isFitted = link.effect.nature == Nature::Structure && link.effect.fittedNumbers > 0;
    const auto& step = link.effect.input ? link.effect.input : link.effect.output;
    const bool keepsForm = !link.effect.plan && !link.effect.kernel && !link.effect.locatesOnly && step &&
                           step->form == link.setting->form;
    if (!rounds && !(isFitted && keepsForm))
        return false;
    Chain others;
    for (const auto& other : trial.program().links())
        if (other.get() != &link)
            others.push_back(other->mistake);
    Problem& problem = trial.problem();
    const Program program(problem.context(), others);
    const Trial without(problem, trial.observed(), program, problem.run(program), trial.reading(), Doubt::Given);
    if (without.holds())
        return true;
    // A fitted number can take up a bias in the last digit, such as integer arithmetic leaves.
    return isFitted && without.fit().residual < policy::leastEffectInDigits * without.fit().digits;
}

bool hasNeedlessLink(const Trial& trial) {
    const bool printed = trial.observed().isPrinted() || trial.problem().digits() != nullptr;
    if (!printed || trial.program().length() < 2)
        return false;
    return std::ranges::any_of(trial.program().links(),
                               [&](const LinkPointer& link) { return fitsOnlyDigits(*link, trial); });
}

} // namespace

bool lowersError(const Trial& trial, const Trial& intended) {
    const Fit& fit = trial.fit();
    const Fit& before = intended.fit();
    if (intended.isOverlong() && intended.holds())
        return !trial.isOverlong();
    if (before.nonFinite > 0)
        return true;
    if (onlyRoundsResult(trial.program()))
        return true;
    // Where the last digits hide most of the error, what is left of it can't tell one long chain from another.
    if (trial.program().length() > 1 && policy::leastImprovement * fit.error > before.error)
        return false;
    return fit.error < before.error && policy::leastImprovement * fit.errorBeyondDigits < before.errorBeyondDigits;
}

bool isNeeded(const Trial& trial, const Trial& intended) {
    const Fit& fit = trial.fit();
    if (fit.informativeCells == 0 || !lowersError(trial, intended) || onlyRestatesIntended(trial, intended))
        return false;
    if (hasNeedlessLink(trial))
        return false;
    if (dismissedBy(trial) == 0)
        return !blamesRightValue(trial, intended);
    if (dismissedBy(trial) > policy::mostDismissedPerScored * fit.scored)
        return false;
    return !dismissesGoodValues(trial, intended) && !dismissesRelatedValues(trial, intended);
}

} // namespace ffti::causes
