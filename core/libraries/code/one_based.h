#pragma once

#include "core/libraries/code/syntax.h"

namespace ffti::libraries {

/// A language whose indices start at 1, and in which lists of indices select a block: Octave, Julia or R. The members
/// are format strings.
struct OneBasedLanguage {
    /// Of an array and its subscripts.
    std::string_view indexing;
    /// The subscript for a whole axis.
    std::string_view whole;
    /// Of the indices and ranges that make up a list, and what stands between them.
    std::string_view list;
    std::string_view listSeparator;
    /// Of the first and last index.
    std::string_view descending;
    /// Of the target and the value.
    std::string_view assignment;
    std::string_view conjugate;
    std::string_view realPart;

    std::string indexed(std::string_view array, const Subscript& subscript, int rank) const;
    /// A whole line.
    std::string assigned(std::string_view target, std::string_view value) const;
    /// The subscripts -k mod n on these axes.
    Subscript negatedIndices(const Axes& axes, const Shape& shape) const;

    /// Makes the half spectrum `x` Hermitian.
    std::string repair(const Transform& transform) const;
    /// Writes the bins of `y` that lie beyond the half spectrum, which it holds. Empty if there are none.
    std::string mirror(const Transform& transform) const;
};

/// Each index plus 1.
template <typename Indices>
Indices countedFromOne(Indices indices) {
    for (auto& index : indices)
        ++index;
    return indices;
}

} // namespace ffti::libraries
