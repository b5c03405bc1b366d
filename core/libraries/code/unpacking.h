#pragma once

#include "core/libraries/conversion.h"

#include <map>

namespace ffti::libraries {

/// first, first + step, ..., counted from 0. It isn't empty.
struct Range {
    Index first = 0;
    Index count = 1;
    Index step = 1;

    Index last() const { return first + (count - 1) * step; }
};

/// A block of an array, by axis. An axis that has no range is taken whole.
using Block = std::map<int, Range>;

/// One assignment to a block of the half spectrum.
struct BlockCopy {
    enum class Source {
        Reals,      ///< `from` in the packed array.
        Parts,      ///< `from` and `imaginary` in the packed array.
        Conjugates, ///< The conjugate of `from` in the half spectrum.
    };

    Block to;
    Source source = Source::Reals;
    Block from;
    Block imaginary;
};

/// The assignments, in order, that fill the whole half spectrum.
std::vector<BlockCopy> copiesOf(const operation::Unpack& unpack);

} // namespace ffti::libraries
