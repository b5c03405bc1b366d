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

/// Weighs a trial that holds. `intended` is the trial without mistakes.
Proof weigh(const Trial& trial, const Trial& intended, const Rivals& rivals);

} // namespace ffti::causes
