#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Respells 1.234,5 and "1,234.5" as 1234.5, in their places, if the commas between digits belong to the numbers.
/// A first line "sep=;" or "sep=," settles that; a guess is noted. Throws an Error if the text mixes conventions.
void respellDecimalCommas(std::string& text, Notes& notes);

} // namespace ffti::textio
