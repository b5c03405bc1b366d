#pragma once

#include "core/diagnosis/fit/observed_result.h"
#include "core/diagnosis/fit/problem.h"

namespace ffti::causes {

/// An observed part beside its prediction.
struct Residual {
    Index part = 0;
    double predicted = 0;
    /// The size of the difference; infinite if the observed part isn't a number.
    double size = 0;
};

/// How well a prediction matches all of the observed values. Counts are of parts unless they say cells.
struct Fit : Judgement {
    Index scored = 0;
    /// Observed, and neither predicted nor blank.
    Index unaccounted = 0;
    Index nonFinite = 0;
    /// Cells whose prediction stands clear of rounding and of the last printed digit.
    Index informativeCells = 0;

    /// The RMS difference.
    double residual = 0;
    /// The RMS of what the observed last digits are worth.
    double digits = 0;
    /// The largest predicted part.
    double peak = 0;

    /// The largest differences, each less what its last digit accounts for, largest first.
    std::vector<Residual> worst;
    /// The first few hundred informative parts.
    std::vector<Residual> informative;
    /// The first few of the unaccounted parts.
    std::vector<Index> unaccountedParts;
};

inline double predictionFor(const View& predicted, Reading reading, Index part) {
    const Index shown = bufferPart(reading, part);
    return shown == Source::constant ? 0 : predicted[shown];
}

Fit measureFit(const ObservedResult& observed, Reading reading, const View& predicted, const Allowance& allowance,
               const std::stop_token& stop);

} // namespace ffti::causes
