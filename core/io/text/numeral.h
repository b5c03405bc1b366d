#pragma once

#include "core/io/text/cell.h"
#include "core/io/text/cursor.h"

namespace ffti::textio {

struct Numeral {
    double value = 0;
    Digits digits;
};

/// A signed real number in any language's spelling: 1.5e3, 1.5D+03, 1.5f3, 0.15+100, 1.5`*^3, 0x1.8p3, -nan, 1.#INF.
/// What follows it is the caller's to check.
std::optional<Numeral> takeNumeral(Cursor& cursor);

} // namespace ffti::textio
