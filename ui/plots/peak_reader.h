#pragma once

#include "ui/plots/field.h"

namespace ffti {

/// Turns the peaks of a field into fractions of a scale. Logarithms and angles are taken only here, for pixels.
class PeakReader {
public:
    /// Cells that have no place on the scale get these instead of a fraction.
    static constexpr float notANumber = -1;
    static constexpr float infinite = -2;
    static constexpr float belowFloor = -3;

    PeakReader(const Field& field, Source source, Quantity quantity, const Axis& scale);

    /// Fractions from 0 to 1 for a run of the grid's peaks.
    void read(const PeakGrid& grid, Index first, std::span<float> fractions) const;

private:
    Source source_;
    Quantity quantity_;
    bool decibels_;
    /// The fraction is gain * x + offset, where x is what the quantity is in a peak's own units.
    float gain_;
    float offset_;
    float floorSquared_;
    /// From the units of a difference to those of a value.
    float differenceToValue_;
};

/// The exact value that a panel shows for a cell, in its displayed unit.
double shownValue(const Field& field, Source source, Quantity quantity, const Position& cell);

} // namespace ffti
