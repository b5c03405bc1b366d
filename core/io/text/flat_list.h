#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

struct Extent {
    Shape shape;
    std::vector<Gap> gaps;
    /// The axes before the last two count pages: see movePagesLast.
    bool pagesFirst = false;
};

/// What stands between two values of a list, and may shape it.
struct Break {
    enum Kind { LineEnd, Semicolons, Ellipsis, EllipsisAtLineEnd } kind;
    /// How many values come before it.
    Index at;
    Index line;
    /// Julia writes as many semicolons as the number of the axis that they step along.
    int repeats = 1;
};

/// The values between one pair of brackets. NumPy wraps one row over lines, where MATLAB and Julia begin a new row.
struct FlatList {
    Index count = 0;
    std::vector<Break> breaks;
    std::string_view text;
    /// These brackets can't be MATLAB's.
    bool onlyWraps = false;
    /// A semicolon follows them.
    bool statement = false;
};

Extent extentOf(const FlatList& list, Notes& notes);

} // namespace ffti::textio
