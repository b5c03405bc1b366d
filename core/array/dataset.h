#pragma once

#include "core/array/array.h"

#include <optional>

namespace ffti {

/// Where an ellipsis left out an unknown number of cells: along `axis`, just before index `before`.
struct Gap {
    int axis = 0;
    Index before = 0;

    bool operator==(const Gap&) const = default;
};

/// What a text showed of its numbers.
struct Printing {
    /// The most significant digits that any value had.
    int digits = 0;
    /// Every value was written as a whole number: exact if typed as an input, perhaps cut if observed.
    bool integers = false;
    /// Float64, shaped like the values: what one unit of each cell's last printed digit is worth (of the coarser
    /// part, for a complex cell). NaN marks a missing cell, as opposed to one that was printed as NaN.
    Array lastDigit;
    /// At most one for each axis. The values hold no cells for a gap until withGapsFilled knows the shape.
    std::vector<Gap> gaps;

    bool operator==(const Printing&) const = default;
};

/// An array as a user supplied it.
struct Dataset {
    /// Missing cells are NaN.
    Array values;
    /// What to call it: a file, variable or heading. It is the user's text.
    std::string name;
    /// Present if it was read from text.
    std::optional<Printing> printing;

    bool isMissing(Index offset) const;
    Index missingCount() const;

    bool operator==(const Dataset&) const = default;
};

/// Widens the gaps with missing cells so that the values take `shape`. Gives nothing if they can't.
std::optional<Dataset> withGapsFilled(const Dataset& dataset, const Shape& shape);

} // namespace ffti
