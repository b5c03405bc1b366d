#pragma once

#include "core/diagnosis/fit/trial.h"

#include <deque>

namespace ffti::causes {

/// The observed result against the intended one, under each way of reading it.
class Readings {
public:
    /// The problem must outlive it.
    Readings(Problem& problem, const Dataset& observed);
    Readings(const Readings&) = delete;
    Readings& operator=(const Readings&) = delete;

    /// A trial without mistakes for each placement of the observed values, the likeliest first.
    const std::deque<Trial>& trials(Doubt doubt);
    /// The first that holds, with no values left over. Null if there is none.
    const Trial* agreeing(Doubt doubt);

private:
    Problem& problem_;
    std::vector<ObservedResult> placements_;
    std::array<std::deque<Trial>, 2> trials_;
};

/// Whether the observed result has a finite value where the expected one has NaN or an infinity.
bool hasValuesWhereNoneBelong(const Trial& intended, const Evidence& evidence);

/// For a result that agrees as far as it goes: the chain that says what a strict comparison misses in it, if any.
std::optional<Trial> incompletenessOf(const Trial& intended);

} // namespace ffti::causes
