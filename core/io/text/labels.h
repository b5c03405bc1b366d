#pragma once

#include "core/io/read.h"
#include "core/support/pattern.h"

namespace ffti::textio {

using Role = ColumnRole;

constexpr bool isMagnitude(Role role) {
    return role == Role::Magnitude || role == Role::Decibels;
}
constexpr bool isPhase(Role role) {
    return role == Role::Phase || role == Role::Degrees;
}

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

inline const Pattern complexTypeName("(?i).{0,200}?complex");
/// A type whose two numbers are no real and imaginary parts.
inline const Pattern otherPairName("(?i).{0,200}?(?:polar|rational|fraction)");
/// A label whose numbers are no array.
inline const Pattern sizeLabel(R"((?i).*(?:shape|size|length|\blen\b))");

} // namespace ffti::textio
