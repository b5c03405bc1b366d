#include "core/diagnosis/search/mimicry.h"

#include "core/diagnosis/search/chain_traits.h"
#include "core/diagnosis/search/distinct_sizes.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>

namespace ffti::causes {
namespace {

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

} // namespace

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

} // namespace ffti::causes
