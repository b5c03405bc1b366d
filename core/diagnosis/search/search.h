#pragma once

#include "core/diagnosis/search/proof.h"

#include <set>

namespace ffti::causes {

struct Findings {
    /// Chains that reproduce the observed result, best first.
    std::vector<Trial> proved;
    /// The simplest chain that fits, but on too few values to be named.
    std::optional<Trial> unproved;
    /// The causes of all chains that fit, but on too few values.
    std::set<const Cause*> undecided;
    /// The array is so large that only the likelier chains were tried.
    bool limited = false;
};

/// Looks for chains of mistakes that turn the intended trial into the observed result.
/// Its effort is counted in operations, not time, so the answer is the same on every machine.
Findings search(const Trial& intended);

} // namespace ffti::causes
