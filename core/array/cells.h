#pragma once

#include "core/array/layout.h"

#include <functional>

// Rearrangements of a dataset in which printed digits and missing cells follow their values.
namespace ffti {

bool hasGaps(const Dataset& dataset);

/// Applies to the values, and to their last digits, a function that only moves, mirrors or drops cells.
Dataset withCellsMoved(const Dataset& dataset, const std::function<Array(const Array&)>& move);

Dataset withAxesReversed(const Dataset& dataset);

/// The values, taken row by row, filling `shape` in that order, with any gaps widened to fit. Nothing if they can't.
std::optional<Dataset> filling(const Dataset& dataset, const Shape& shape, Order order);

// These make a complex array of `shape` from twice as many real values.
Dataset joinInterleavedParts(const Dataset& parts, const Shape& shape);
Dataset joinSplitParts(const Dataset& parts, const Shape& shape);
/// The reverse of joinInterleavedParts.
Dataset splitIntoParts(const Dataset& complex, const Shape& shape);

/// The last digit of a cell with parts printed to `a` and `b`: the coarser, or missing if either is.
double coarserDigit(double a, double b);

} // namespace ffti
