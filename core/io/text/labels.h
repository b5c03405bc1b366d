#pragma once

#include "core/io/read.h"

namespace ffti::textio {

using Role = ColumnRole;

/// What a column's name or a value's label says that it holds.
struct Meaning {
    Role role = Role::Value;
    /// For a part, the rest of the label, which both parts share: "fftw" of fftw_re, "z" of z.x.
    std::string stem;
};

Meaning meaningOf(std::string_view label);
bool areParts(std::string_view re, std::string_view im);
/// Whether two labels name a real and an imaginary part only when side by side: x and y, I and Q, r and i.
bool areLetterParts(std::string_view first, std::string_view second);

/// NumPy's name for the element type that a word or line declares, such as ComplexF32 or single. Otherwise empty.
std::string typeNamedIn(std::string_view text);
/// Whether calling this only wraps its argument: array, tensor, np.float64, c.
bool isWrapper(std::string_view word);
bool isComplexType(std::string_view name);
/// Whether the two numbers of a type of this name are no real and imaginary parts: Polar, Fraction.
bool namesOtherPair(std::string_view name);
/// Whether a label is like "shape" or "length", whose numbers are no array.
bool namesSize(std::string_view label);

} // namespace ffti::textio
