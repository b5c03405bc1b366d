#pragma once

#include "core/io/text/cell.h"
#include "core/io/text/cursor.h"

namespace ffti::textio {

/// A signed real number in any language's spelling: 1.5e3, 1.5D+03, 1.5f3, 0.15+100, 1.5`*^3, 0x1.8p3, -nan, 1.#INF.
/// What follows it is the caller's to check.
std::optional<Cell> takeNumeral(Cursor& cursor);
/// NaN unless the whole text is one.
double numberIn(std::string_view text);

} // namespace ffti::textio
