#pragma once

#include "core/array/shape.h"

#include <array>

// Every number that decides which chains of mistakes are tried, and which are believed.
// docs/diagnosis.md says how they were measured. What "agree" means is in core/analysis/tolerance.h.
namespace ffti::causes::policy {

// A printed input: typed, or rounded?

/// People type up to two decimals, so such an input is first taken as exact.
inline constexpr double finestTypedDigit = 0.01;
/// So is any input whose last digits are worth more than this share of it.
inline constexpr double coarsestRoundedInput = 2e-3;
/// It wasn't rounded if rounding would drop so little less than once in 2 to this power.
inline constexpr double bitsAgainstRounding = 11;
/// Fewer than three significant digits, beside a result that shows the input this many times more finely, were
/// more likely typed. Less then speaks against rounding: a small sum, values that didn't move, or bins that didn't.
inline constexpr double finerThanTyped = 30;
inline constexpr double bitsAgainstShortRounding = 5;
inline constexpr double mostUnmovedValues = 0.2;
inline constexpr double mostUnmovedBins = 0.7;
/// Whoever saves the result to a file seldom prints the input that short. A few values can't show that they did.
inline constexpr Index fewestRoundedBesideFile = 5;

// Complexity, in points. The simplest chain that is proved is the explanation.

/// A common mistake. A scale or a loss of precision costs a point less, since it can't mimic another mistake.
inline constexpr int pointsOfLink = 4;
inline constexpr int pointsOfUniformLink = 3;
/// For each step from common to uncommon to rare.
inline constexpr int pointsOfRarity = 2;
/// For each number fitted to the data. Past a few, the test against luck is the stricter.
inline constexpr int pointsOfFittedNumber = 2;
inline constexpr Index mostFittedNumbersCounted = 3;
/// For a chain whose buffer isn't the size that was observed, so that values are left over or left out.
inline constexpr int pointsOfMisfitBuffer = 3;
/// Chains within this many points of the simplest are reported as tied with it.
inline constexpr int pointsOfTie = 2;

// Proof. A chain that reproduces the result must pass three tests.

/// 1. It is needed: it takes the error down at least this many times.
inline constexpr double leastImprovement = 2.5;
/// A fitted link in a longer chain changes the values by at least this many units of their last printed digit.
inline constexpr double leastEffectInDigits = 1.5;
/// And it accounts for the result: it dismisses at most this many values as garbage for each that it predicts.
inline constexpr Index mostDismissedPerScored = 3;
/// Garbage has nothing to do with the values that belong there. Among so many, this Student's t says that it has.
inline constexpr int fewestValuesOfRelation = 16;
inline constexpr double significanceOfRelation = 4.5;
/// Where rounding or printing could account for the error, a mistake must make it this many times smaller.
inline constexpr double improvementOverRounding = 10;
/// Or it must be one listed mistake, whose changes the error follows in at least this many values.
inline constexpr Index fewestValuesFollowed = 4;

/// 2. It is no luck: random values would match some chain as simple less than once in 2 to this power.
inline constexpr double marginBits = 10;
/// A fit picks its form and its tolerance too.
inline constexpr double bitsOfFit = 3;
/// Symmetry repeats values, so a repeat shows little more than its place and sign.
inline constexpr double bitsOfRepeat = 2.5;
/// Whole numbers that match exactly were not rounded to it, but small ones are few.
inline constexpr double bitsOfExactWholeNumber = 6;
/// Of a part of a result, at least this many values must be other than empty.
inline constexpr Index fewestValuesOfPart = 3;

/// 3. It mimics no mistake that we don't know. Each link that changes the structure adds to that risk, by its rarity.
inline constexpr std::array riskByRarity{3, 4, 8, 8};
/// So does each number that such a link fits, and a scale or a loss of precision beside it.
inline constexpr int riskOfFittedNumber = 2;
inline constexpr int riskOfUsualScale = 1;
inline constexpr int riskOfOtherScale = 3;
inline constexpr int riskOfRounding = 2;
/// There are hundreds of ways to get the inside of an FFT wrong, or to turn one tone into another.
inline constexpr int riskOfLookalikes = 2;
/// Two links that both fit numbers can trade them off against each other.
inline constexpr int riskOfSecondFit = 5;
/// A chain mimics most easily where it needn't predict every value: if its buffer isn't the size that was observed, or
/// if it dismisses values as garbage.
inline constexpr int riskOfMisfitBuffer = 4;
inline constexpr int riskOfGarbage = 3;
/// Or where digits are so few that it matches only to this error.
inline constexpr double looseFit = 0.01;
inline constexpr int riskOfLooseFit = 5;

/// A ramp, a tone, a box or an impulse holds few independent numbers, however long it is, and almost any mistake turns
/// it into another such pattern. So this is the most risk that is taken, by the count of those numbers.
inline constexpr std::array mostRiskByNumbers{3, 7, 7, 8, 10, 12, 12};
/// More is taken for a chain that gets many different values right, as it does for a ramp.
inline constexpr Index manyValues = 6;
inline constexpr int moreRiskOnManyValues = 3;
/// And less for one that predicts few, once each fitted number has used one up. By their count:
inline constexpr std::array mostRiskByValues{0, 5, 7, 10, 11, 12};

/// One peak has the same height wherever it lies, so only one common mistake is named on it.
inline constexpr int mostRiskOnOnePeak = 3;
/// Along an axis of two values, a shift, a reversal, a sign and a smoothing are all much the same.
inline constexpr int mostRiskOfChainOnPair = 7;
/// A chain of several links must get this many different values right; with a fitted scale, which stands in for any
/// window on one sample or one peak, more.
inline constexpr Index fewestValuesOfChain = 2;
inline constexpr Index fewestValuesBesideFittedScale = 4;
/// With more fitted numbers than this, the links of a chain patch up each other's errors.
inline constexpr Index mostFittedNumbersInChain = 2;

// The nearest chain, for a result that stays unexplained.

/// It leaves at most this error, and at most this share of the error that there was.
inline constexpr double largestNearError = 0.25;
/// A less simple chain is nearer only if it is this many times closer.
inline constexpr double nearerBy = 2;

// Which chains are listed.

inline constexpr Index longestChain = 3;
/// A chain's penalty is the sum of its links' rarities, and 1 for each link out of the usual order.
/// Mistakes on the output side cost no transform, so they may raise it further.
constexpr int mostPenalty(Index onInput, Index onOutput) {
    return onInput + onOutput < longestChain ? 3 : 1 + static_cast<int>(onOutput);
}
inline constexpr std::size_t mostFindings = 48;

// Kernels are tried on one line, and only those that reproduce it are run on the array.

inline constexpr Index shortestKernelLine = 4;
inline constexpr Index longestKernelLine = 1 << 16;
/// Up to this length, the listed faults are tried in each stage alone.
inline constexpr Index longestLineForEachStage = 1024;
/// Up to this size, kernels are also tried before one common mistake on the result.
inline constexpr Index mostPartsForKernelInChain = 512;
/// Up to this size, wrong butterflies along several axes are tried on the whole array.
inline constexpr Index mostPartsForKernelOnArray = 1 << 15;
/// About how many are tried, for the test against luck.
inline constexpr double kernelsTried = 256;
inline constexpr std::size_t mostKernelsRun = 2;

/// From this many numbers on, a transform is run first for the programs that the gate lets through.
inline constexpr Index gatedFrom = 20'000;
/// And from this many, only for those.
inline constexpr Index onlyGatedFrom = 600'000;
/// There, a chain of up to these points ends the search. A long table of fitted numbers may hide a simpler cause.
inline constexpr int mostPointsToStopAt = 11;

// Effort is counted rather than timed, so that the answer is the same on every machine. A unit is about a nanosecond.

inline constexpr double effortOfScreen = 80;
inline constexpr double effortOfLink = 1500;
inline constexpr double effortOfPlan = 150e3;
inline constexpr double effortOfTrial = 3000;
inline constexpr double effortPerPartTransformed = 12;
inline constexpr double effortPerPartStepped = 5;

/// For a whole search: under a second, which a user waits for.
inline constexpr double fullEffort = 900e6;
/// After a finding, for those that tie with it.
inline constexpr double effortOnTies = 40e6;
/// After a finding that is fitted or dismisses values, for one that doesn't.
inline constexpr double effortOnSimplerChains = 250e6;
/// For a second look at a result that is right to within some doubt, which shouldn't keep its owner waiting.
inline constexpr double effortOnSecondLook = 60e6;
/// For the gated stages, in transforms of the array.
inline constexpr double gatedTransforms = 11;

} // namespace ffti::causes::policy
