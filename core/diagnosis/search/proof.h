#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

enum class Proof {
    /// It fits only by leaving values out, or hardly better than no mistake does.
    Empty,
    /// It fits, but so might a wrong one, given how many were tried.
    TooFewValues,
    Proved,
};

/// Weighs a trial whose fit holds. `intended` is the trial without mistakes.
Proof weigh(const Trial& trial, const Trial& intended);

/// Only a few bins hold anything, as in a pure tone's spectrum.
bool isTone(const Trial& trial);

/// How simple an explanation is. Less is better.
struct Rank {
    bool overlong = false;
    Index unaccounted = 0;
    bool lastResort = false;
    Index freeParameters = 0;
    Index length = 0;

    explicit Rank(const Trial& trial);

    /// Only a shorter chain could be better.
    bool isPlain() const { return !overlong && unaccounted == 0 && !lastResort && freeParameters == 0; }
    auto operator<=>(const Rank&) const = default; // NOLINT(modernize-use-nullptr): misreads the implied "< 0"
};

} // namespace ffti::causes
