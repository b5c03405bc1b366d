#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// How complex a chain is.
int pointsOf(const Program& program);

/// How good an explanation is. Less is better.
struct Rank {
    bool overlong = false;
    /// Observed numbers that it calls garbage.
    Index dismissed = 0;
    int points = 0;

    explicit Rank(const Trial& trial);

    /// Only a simpler chain could be better.
    bool accountsForAll() const { return !overlong && dismissed == 0; }
    bool tiesWith(const Rank& best) const;
    auto operator<=>(const Rank&) const = default; // NOLINT(modernize-use-nullptr): misreads the implied "< 0"
};

} // namespace ffti::causes
