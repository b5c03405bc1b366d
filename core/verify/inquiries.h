#pragma once

#include "core/verify/examiner.h"

// From a symptom to its cause, with further calls. Any of these may throw a RoutineFailure.
namespace ffti {

/// A verdict, and the call that it rests on.
struct Conclusion {
    Attempt attempt;
    Diagnosis diagnosis;
};

/// Whether its wrong values came with the very first input.
bool failsOnNoise(const SizeFinding& size);

/// `element-type`, if the routine takes raw bytes, and is right once it is called with another kind or precision.
std::optional<Conclusion> inquireIntoDeclaration(Examiner& examiner, const std::vector<SizeFinding>& sizes,
                                                 const SizeFinding& smallest);

/// For results that vary: `stale-state` if some order of calls changes the result every time, else `unrepeatable`.
Conclusion inquireIntoVariation(Examiner& examiner, const std::vector<SizeFinding>& sizes, const SizeFinding& size);

/// For wrong values, at whichever of those sizes is large enough to be sure.
Conclusion inquireIntoValues(Examiner& examiner, const std::vector<SizeFinding>& sizes);

/// `overflow` and the level at which it starts, if the attempt's signal comes out right when it is quieter.
std::optional<Diagnosis> inquireIntoLevel(Examiner& examiner, const Attempt& wrong);

/// Silence, or noise at the quiet level.
bool isFaint(const TestCase& testCase);
/// For a routine that fails only on a faint input: which, and below what level. It names no cause.
Diagnosis inquireIntoFaintInput(Examiner& examiner, const Attempt& wrong);

/// What an impulse at each position shows. It is `explained` only if that proves a cause, and otherwise has at most
/// observations. `noisy` is a wrong result of noise.
Diagnosis readImpulses(Examiner& examiner, const Attempt& noisy);

/// `index-map`, if the routine transforms the right values from the wrong places, and may read some twice. One input
/// whose values are their own indices shows the map, at sizes too large for impulses. `noisy` proves it.
std::optional<Diagnosis> readInputMap(Examiner& examiner, const Attempt& noisy);

/// `map` has, for each place of the input or of the output, the index of the value that is found there.
Diagnosis explainedByMap(const Attempt& attempt, const std::vector<Index>& map, bool onInput, const std::string& proof);

/// Along any transformed axis.
bool isNoPowerOfTwo(const Transform& transform);
/// What the failing sizes have in common, and the right ones lack.
std::optional<Observation> patternOfSizes(const std::vector<SizeFinding>& sizes);
/// For a routine that seems to be meant for powers of two alone.
std::optional<Warning> adviceOnSizes(const std::vector<SizeFinding>& sizes);

} // namespace ffti
