#pragma once

#include "core/experiment/comparison.h"

// Edits of either domain. The edited domain becomes the experiment's input, so that the other one follows.
namespace ffti {

/// A straight line of samples, whose values run evenly from the first to the last.
struct Stroke {
    enum class Part { Whole, Real, Imaginary };

    Position from;
    Position to;
    Complex first;
    Complex last;
    /// What it sets; the other part stays.
    Part part = Part::Whole;
    /// How many neighbours on either side it covers, for each axis. Empty for none.
    Position reach;
};

struct EditOutcome {
    Experiment experiment;
    /// Whatever else had to change, for the user. Often empty.
    std::string note;
};

// These may evaluate the experiment, reusing `known`, so keep them off the GUI thread. An edit of the output starts
// from the result of `side`. They throw an Error if the edit can't be made.

EditOutcome withStrokes(const Experiment& experiment, const ComparisonPtr& known, SideId side,
                        std::span<const Stroke> strokes);

/// `bin` is in the full spectrum. Tied, its partner takes the conjugate. Untied, its partner stays as it is, and a
/// real transform becomes C2C if the half spectrum can't hold that.
EditOutcome withBin(const Experiment& experiment, const ComparisonPtr& known, SideId side, const Position& bin,
                    Complex value, bool tied);

EditOutcome withZeros(const Experiment& experiment);

/// Turns the transform round under the same norm, so that an unscaled round trip multiplies by N.
EditOutcome withResultAsInput(const Experiment& experiment, const ComparisonPtr& known, SideId side);

/// One number as any console prints it, such as "1.5-2i".
Complex parseValue(const std::string& text);

} // namespace ffti
