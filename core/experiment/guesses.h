#pragma once

#include "core/experiment/assessment.h"

namespace ffti {

/// What the user left unsaid, so that the experiment holds only our guess.
struct OpenChoices {
    /// R2C, C2C or C2R.
    bool kind = false;
    /// Whether Nx2 reals are N complex values.
    bool pairing = false;
    /// The axes that a trusted result was transformed over. With an input they are no guess, but a default.
    bool axes = false;
    /// Whether a full spectrum only mirrors the half of an R2C. One that was shifted mirrors itself too.
    bool fullLayout = false;
};

struct Settled {
    Experiment experiment;
    /// Says which way was taken, if it isn't the first guess.
    std::vector<Warning> notes;
    /// Of that experiment. Null if there was no other way to try.
    ComparisonPtr comparison;
    AssessmentPtr assessment;
};

/// Tries each way of making the open choices, and takes the one under which the user's result is least wrong.
/// Our guess must not be named as their mistake.
Settled settleGuesses(const Experiment& experiment, const OpenChoices& open, const std::stop_token& stop = {});

} // namespace ffti
