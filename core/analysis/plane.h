#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

#include <optional>

namespace ffti {

/// One axis of an array as it is displayed. Places run from 0 in display order; a coordinate is what the axis is
/// labelled with, which is negative for the upper bins of a centred spectrum.
struct PlaneAxis {
    /// The array's axis, or -1 for the single row of a line.
    int axis = -1;
    Index length = 1;
    Index firstCoordinate = 0;

    Index indexAt(Index place) const { return wrapped(place + firstCoordinate, length); }
    Index placeOf(Index index) const { return wrapped(index - firstCoordinate, length); }
    Index coordinateOf(Index index) const { return placeOf(index) + firstCoordinate; }

    bool operator==(const PlaneAxis&) const = default;
};

/// The line or slice of an array that is on display.
struct Plane {
    PlaneAxis rows;
    PlaneAxis columns;
    /// Where the plane lies along the axes that it doesn't span; 0 along its own.
    Position origin;

    bool isLine() const { return rows.axis < 0; }
    Position positionAt(Index rowPlace, Index columnPlace) const;
    bool contains(const Position& position) const;

    bool operator==(const Plane&) const = default;
};

/// A line if at most one axis of `logical` is longer than 1, a slice across `sliceAxis` if three are.
/// `shape` is the array's own. The axes in `centred` get their zero in the middle, as fftshift has it.
Plane planeOf(const Shape& shape, const Shape& logical, const Axes& centred, int sliceAxis, Index slice);

/// Whether planeOf has to choose a slice.
bool needsSlice(const Shape& logical);

/// The plane's cells as a 2-D array in natural order; the array itself where it has no others.
Array cellsOf(const Array& array, const Plane& plane);

} // namespace ffti
