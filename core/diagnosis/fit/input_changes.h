#pragma once

#include "core/diagnosis/fit/trial.h"

// Simple ways in which the input that an observed result implies can differ from the one that was given.
namespace ffti::causes {

/// A sample was lost or repeated: from `first` on, each cell holds the one `step` later.
struct Slip {
    Index first = 0;
    Index step = 1;
    /// What the last cell holds.
    Complex next;
};

struct SampleChange {
    Index cell = 0;
    Complex by;
};

/// Each number was moved to a multiple of a step.
struct Quantisation {
    /// For the real and for the imaginary parts.
    std::array<double, 2> steps{};
    /// Towards zero, as a cast does. Otherwise to the nearest.
    bool cuts = false;

    double operator()(double value, Index which) const;
};

/// The trial has an implied input. All but the last two allow for a scale on the result.
class InputChanges {
public:
    explicit InputChanges(const Trial& trial);

    std::optional<Complex> constantOffset() const;
    /// How many cells arrived before the zeros.
    std::optional<Index> shortCopy() const;
    /// Empty unless only a few differ.
    std::vector<SampleChange> changedSamples() const;
    std::optional<Quantisation> quantisation() const;
    std::optional<Slip> slip() const;

private:
    Complex givenAt(Index cell) const { return given_.cell(cell, form_.complex); }
    Complex impliedAt(Index cell) const { return implied_.cell(cell, form_.complex); }
    std::optional<Complex> changeFittedAt(Index cell) const;
    std::optional<double> stepOf(Index which, bool cuts) const;

    const Trial& trial_;
    View given_;
    View implied_;
    Form form_;
    /// Between most of the implied input and the given one. Not a normal number if no value tells.
    double scale_;
    double noise_;
};

} // namespace ffti::causes
