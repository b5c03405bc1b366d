#pragma once

#include <string>
#include <string_view>

namespace ffti::textio {

/// What a column's name or a value's label says that it holds.
enum class Role {
    Plain,
    Index,      ///< i, bin, row
    Coordinate, ///< time, frequency
    Real,
    Imaginary,
    Derived, ///< magnitude, phase
};

struct Meaning {
    Role role = Role::Plain;
    /// For a part, the rest of the label, which both parts share: "fftw" of fftw_re, "z" of z.x.
    std::string stem;
};

Meaning meaningOf(std::string_view label);
/// The part that a member of a complex struct names, where even x, y, r and i are clear. Otherwise Plain.
Role partNamed(std::string_view member);
/// Whether two labels name a real and an imaginary part only when side by side: x and y, I and Q, r and i.
bool areLetterParts(std::string_view first, std::string_view second);

/// NumPy's name for the element type that a word or line declares, such as ComplexF32 or single. Otherwise empty.
std::string typeNamedIn(std::string_view text);
/// Whether calling this only wraps its argument: array, tensor, np.float64, c.
bool isWrapper(std::string_view word);
/// Whether `lowerCase` is among the space-separated `words`.
bool isAmong(std::string_view lowerCase, std::string_view words);

} // namespace ffti::textio
