#pragma once

#include "core/diagnosis/fit/trial.h"

// Decides whether a chain that reproduces the observed result is believed. policy.h has the numbers.
namespace ffti::causes {

enum class Proof {
    /// It fits only by leaving values out, or hardly better than no mistake does.
    Idle,
    /// It fits, but so might a wrong one, given how many were tried.
    TooFewValues,
    /// It fits, but on so plain a signal that it may mimic another mistake.
    TooPlain,
    Proved,
};

/// What a chain is up against.
struct Rivals {
    /// How many chains no longer and no rarer were tried.
    double chainsTried = 1;
    /// Of the trusted side; see independentNumbers.
    Index independentNumbers = 0;
};

/// A mistake in small values leaves only a faint error beside a large one, and few values that stand clear of the
/// tolerance. This is how unlikely rounding is to follow the changes of one listed mistake so closely, in bits, or 0.
double bitsOfFaintMatch(const Trial& trial, const Trial& intended);

/// Weighs a trial that holds. `intended` is the trial without mistakes.
Proof weigh(const Trial& trial, const Trial& intended, const Rivals& rivals);

/// About how many numbers it takes to state the trusted side, up to as many as policy.h tells apart: 1 for a ramp, a
/// box or a tone.
Index independentNumbers(const Trial& intended);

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
