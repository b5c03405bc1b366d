#include "core/diagnosis/search/proof.h"

#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>
#include <set>

namespace ffti::causes {
namespace {

int pointsOfLink(const Link& link) {
    const Effect& effect = link.effect;
    const int base = effect.nature == Nature::Structure ? policy::pointsOfLink : policy::pointsOfUniformLink;
    const Index fitted = std::min(effect.fittedNumbers, policy::mostFittedNumbersCounted);
    return base + policy::pointsOfRarity * static_cast<int>(link.rarity) +
           policy::pointsOfFittedNumber * static_cast<int>(fitted);
}

Links structuralLinks(const Program& program) {
    Links links = program.links();
    std::erase_if(links, [](const LinkPointer& link) { return link->effect.nature != Nature::Structure; });
    return links;
}

Index namedPartsOf(const Program& program) {
    Index parts = 0;
    for (const auto& link : program.links())
        parts += link->effect.namedParts;
    return parts;
}

/// Observed numbers that the chain neither predicts nor names.
Index dismissedBy(const Trial& trial) {
    return std::max<Index>(0, trial.fit().unaccounted - namedPartsOf(trial.program()));
}

/// Fitted numbers that shape the predicted values. One that locates wrong values has no say in the others.
Index shapingNumbersOf(const Program& program) {
    Index count = 0;
    for (const auto& link : program.links())
        count += link->effect.locatesOnly ? 0 : link->effect.fittedNumbers;
    return count;
}

/// The observed values overflow the chain's buffer, or don't fill it although they fill the intended one.
bool bufferMisfits(const Trial& trial) {
    const Index parts = trial.program().form().parts();
    Index room = parts;
    for (const Step* step : trial.program().outputSteps())
        room = std::max(room, step->room);
    const Index extent = trial.observed().extent(trial.reading());
    const Form intended = outputForm(trial.problem().transform());
    const bool fillsIntended = trial.observed().dataset().values.size() == intended.cells() &&
                               trial.observed().isComplex() == intended.complex;
    return extent > room || (extent < parts && fillsIntended);
}

/// Such a chain hardly changes the prediction, only the tolerance. Its cause has a test of its own.
bool onlyRoundsResult(const Program& program) {
    return std::ranges::all_of(program.links(), [](const LinkPointer& link) {
        return link->effect.nature == Nature::Rounding && link->effect.output && link->effect.output->looseness > 0;
    });
}

/// Counts the sizes that differ from 0 and from each other by more than a tolerance.
class DistinctSizes {
public:
    explicit DistinctSizes(double tolerance) : tolerance_(tolerance) {}

    void add(double value) {
        const double size = std::abs(value);
        if (!(size > tolerance_))
            return;
        const auto above = sizes_.lower_bound(size - tolerance_);
        if (above == sizes_.end() || *above > size + tolerance_)
            sizes_.insert(size);
    }
    Index count() const { return std::ssize(sizes_); }

private:
    double tolerance_;
    std::set<double> sizes_;
};

/// The fewer of an array's distinct values, and its distinct steps from one value to the next.
Index numbersIn(const Parts& parts, double tolerance) {
    constexpr Index most = std::ssize(policy::mostRiskByNumbers) - 1;
    const Index width = parts.array().isComplex() ? 2 : 1;
    DistinctSizes values(tolerance);
    DistinctSizes steps(2 * tolerance);
    for (Index part = 0; part < parts.size(); ++part) {
        if (values.count() < most)
            values.add(parts[part]);
        if (steps.count() < most && part >= width)
            steps.add(parts[part] - parts[part - width]);
        if (values.count() == most && steps.count() == most)
            break;
    }
    // A constant has no steps, and is one number all the same.
    return std::min(values.count(), std::max<Index>(steps.count(), 1));
}

// Test 1: is the chain needed, and does it account for the result?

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

// Test 2: could it be luck?

double bitsSearched(const Program& program, double chainsTried) {
    const bool wasPicked = program.length() > 1 || !program.links().front()->effect.locatesOnly;
    double bits = wasPicked ? std::log2(std::max(chainsTried, 1.0)) : 0;
    for (const auto& link : program.links())
        bits += std::log2(link->effect.choices) + (link->effect.fittedNumbers > 0 ? policy::bitsOfFit : 0);
    return bits;
}

/// How closely a value was seen to match.
double windowOf(const Residual& value, const Trial& trial) {
    const Allowance& allowance = trial.allowance();
    const double rounding = allowance.relative * (allowance.rms > 0 ? allowance.rms : trial.fit().peak);
    const double ofInput = std::min(3 * trial.fit().residual, 2 * allowance.noise);
    return std::max({trial.observed().unit(value.part), rounding, 2 * value.size, ofInput});
}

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

bool couldBeLuck(const Trial& trial, const Trial& intended, double chainsTried) {
    const Index fitted = trial.program().fittedNumbers();
    const Index cells = trial.fit().informativeCells;
    const bool dropsValues = trial.fit().scored + namedPartsOf(trial.program()) < trial.observed().knownCount();
    if ((!isWhole(trial) || dropsValues) && cells < policy::fewestValuesOfPart + 2 * fitted)
        return true;
    return bitsMatched(trial, intended) < bitsSearched(trial.program(), chainsTried) + policy::marginBits;
}

// Test 3: could it mimic another mistake?

/// As far as the comparison could tell them apart.
Index distinctPredictions(const Trial& trial) {
    std::vector<Residual> values = trial.fit().informative;
    std::ranges::sort(values, std::greater{}, [](const Residual& value) { return std::abs(value.predicted); });
    Index count = 0;
    double last = std::numeric_limits<double>::infinity();
    for (const Residual& value : values)
        if (last - std::abs(value.predicted) > 3 * windowOf(value, trial)) {
            last = std::abs(value.predicted);
            ++count;
        }
    return count;
}

int riskOf(const Link& link) {
    const Effect& effect = link.effect;
    auto fitted = static_cast<int>(std::min(effect.fittedNumbers, policy::mostFittedNumbersCounted));
    // Where one wrong value lies, or where a tail starts, is there to be seen.
    if (effect.locatesOnly)
        fitted = std::max(0, fitted - 1);
    switch (effect.nature) {
    case Nature::Structure:
        return policy::riskByRarity.at(static_cast<std::size_t>(link.rarity)) + policy::riskOfFittedNumber * fitted +
               (effect.hasLookalikes ? policy::riskOfLookalikes : 0);
    case Nature::Scale:
        return link.rarity == Rarity::Common && fitted == 0 ? policy::riskOfUsualScale : policy::riskOfOtherScale;
    case Nature::Rounding:
        break;
    }
    return policy::riskOfRounding;
}

int riskOf(const Trial& trial) {
    int risk = 0;
    int fittingLinks = 0;
    for (const auto& link : trial.program().links()) {
        risk += riskOf(*link);
        fittingLinks += link->effect.fittedNumbers > 0 && !link->effect.locatesOnly ? 1 : 0;
    }
    if (fittingLinks > 1)
        risk += policy::riskOfSecondFit;
    if (bufferMisfits(trial))
        risk += policy::riskOfMisfitBuffer;
    if (dismissedBy(trial) > 0)
        risk += policy::riskOfGarbage;
    if (trial.fit().error > policy::looseFit)
        risk += policy::riskOfLooseFit;
    return risk;
}

/// What a chain of several links needs, whatever its risk.
bool isTooLooseAChain(const Trial& trial, Index numbers, Index values) {
    const Program& program = trial.program();
    const auto isFittedScale = [](const LinkPointer& link) {
        return link->effect.nature == Nature::Scale && link->effect.fittedNumbers > 0;
    };
    if (std::ranges::any_of(program.links(), isFittedScale) &&
        (numbers <= 1 || values < policy::fewestValuesBesideFittedScale))
        return true;
    if (distinctPredictions(trial) < policy::fewestValuesOfChain)
        return true;
    if (program.fittedNumbers() > policy::mostFittedNumbersInChain)
        return true;
    const bool hasPair = std::ranges::count(trial.problem().transform().shape, 2) > 0;
    return hasPair && riskOf(trial) > policy::mostRiskOfChainOnPair;
}

bool couldMimic(const Trial& trial, Index numbers) {
    const Index values = std::max<Index>(0, distinctPredictions(trial) - shapingNumbersOf(trial.program()));
    // A scale or a loss of precision is a plain description, and true of any signal that has a value to spare.
    if (structuralLinks(trial.program()).empty()) {
        // Some factor turns any one value into any other.
        if (trial.program().fittedNumbers() > 0 && trial.fit().informativeCells == 1)
            return true;
        // A rounded input is another input, and few values tell one from another.
        const bool changesInput = !trial.program().inputSteps().empty();
        return values < (changesInput ? policy::manyValues : 1);
    }
    if (trial.program().length() > 1 && isTooLooseAChain(trial, numbers, values))
        return true;
    int most = policy::mostRiskByNumbers.at(numbers);
    if (values >= policy::manyValues)
        most = std::min(most + policy::moreRiskOnManyValues, policy::mostRiskByNumbers.back());
    if (values < std::ssize(policy::mostRiskByValues))
        most = std::min(most, policy::mostRiskByValues.at(values));
    if (trial.fit().informativeCells == 1)
        most = std::min(most, policy::mostRiskOnOnePeak);
    return riskOf(trial) > most;
}

/// A fitted number so large that the real input no longer shows beside it would fit any input.
bool swampsInput(const Trial& trial, const Trial& intended) {
    const double unseen = trial.fit().tolerance * trial.run()->rms;
    return trial.program().fittedNumbers() > 0 && unseen > intended.run()->rms / 10;
}

} // namespace

int pointsOf(const Program& program) {
    int points = 0;
    for (const auto& link : program.links())
        points += pointsOfLink(*link);
    return points;
}

Rank::Rank(const Trial& trial)
    : overlong(trial.isOverlong()), dismissed(dismissedBy(trial)), points(pointsOf(trial.program())) {
    if (bufferMisfits(trial))
        points += policy::pointsOfMisfitBuffer;
}

bool Rank::tiesWith(const Rank& best) const {
    return overlong == best.overlong && dismissed == best.dismissed && points <= best.points + policy::pointsOfTie;
}

Index independentNumbers(const Trial& intended) {
    Problem& problem = intended.problem();
    const Allowance& allowance = intended.allowance();
    const double rounding = 3 * std::min(allowance.relative, roundingTolerance(problem.transform()));
    const Index ofResult = numbersIn(intended.run()->result, rounding * allowance.rms + allowance.noise);
    if (!problem.canRun() || (!problem.hasInput() && intended.run()->result.size() >= policy::onlyGatedFrom))
        return ofResult;
    // A given input is as exact as its own type. One that was worked out carries the result's errors.
    const Parts& input = problem.input();
    double relative = 4 * epsilonOf(problem.transform().precision);
    if (!problem.hasInput() && allowance.rms > 0)
        relative = rounding + allowance.noise / allowance.rms;
    return std::min(ofResult, numbersIn(input, relative * rmsOf(input)));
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

Proof weigh(const Trial& trial, const Trial& intended, const Rivals& rivals) {
    const Links& links = trial.program().links();
    if (links.size() == 1 && links[0]->effect.selfEvident)
        return Proof::Proved;
    if (bitsOfFaintMatch(trial, intended) > bitsSearched(trial.program(), rivals.chainsTried) + policy::marginBits)
        return Proof::Proved;
    if (!isNeeded(trial, intended))
        return Proof::Idle;
    if (couldBeLuck(trial, intended, rivals.chainsTried) || swampsInput(trial, intended))
        return Proof::TooFewValues;
    if (couldMimic(trial, rivals.independentNumbers))
        return Proof::TooPlain;
    return Proof::Proved;
}

} // namespace ffti::causes
