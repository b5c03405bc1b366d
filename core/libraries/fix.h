#pragma once

#include "core/libraries/conversion.h"

#include <optional>

namespace ffti {

/// What must change on the side that is off, for a whole chain of mistakes and in no library's terms.
struct Remedy {
    Transform intended;
    /// The chain's causes, by id. A library may have something of its own to say about one.
    std::vector<std::string> causes;
    /// Sentences on what to put right around the transform, such as how its buffer is filled.
    std::vector<std::string> steps;
    /// A C2R input has to be made Hermitian first.
    bool repairsInput = false;
    /// The call itself is, or may be, what is wrong: its direction, axes, sizes or scale.
    bool changesCall = false;
    /// Present if the mistakes are all on the result and lose nothing. It is an alternative to all of the above.
    std::optional<Conversion> conversion;
};

struct Fix {
    /// The whole advice, as a paragraph.
    std::string text;
    /// The library's statements that compute the intended result `y` from the input `x`. Empty if it has none.
    std::string code;
    /// The conversion as NumPy statements on `y`, whatever the library. Empty if there is none.
    std::string convert;
};

/// `library` is a name that --fix-for takes.
Fix fixOf(const Remedy& remedy, std::string_view library);

} // namespace ffti
