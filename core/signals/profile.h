#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"
#include "core/signals/signal_spec.h"

namespace ffti {

/// A term along one axis. Most terms are the product of one profile for each axis; a disc is 1 where their sum is
/// at most 1. Noise and formulas have none.
class Profile {
public:
    Profile(const SignalTerm& term, int axis, const Shape& shape, double sampleRate);

    /// At sample n, or that fraction of the way to the next.
    Complex at(Index n, double fraction = 0) const;

private:
    Complex waveAt(Index n, double fraction) const;

    Generator generator_;
    Index length_;
    double cycles_ = 0;
    /// In turns.
    double phase_ = 0;
    double centre_ = 0;
    /// Whichever option gives the term its size.
    double width_ = 1;
    std::array<double, 2> sweep_{};
};

/// What an option of a term is along an axis of this shape: as given, or else by default. `k` and `hz` follow from
/// each other.
double optionValue(const SignalTerm& term, std::string_view option, int axis, const Shape& shape, double sampleRate);

} // namespace ffti
