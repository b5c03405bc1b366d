#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Replaces the lines of memory dumps with spaces, and gives each dump as one list. `hexType` may be empty.
std::vector<Block> takeDumps(std::string& text, const ReadOptions& options, Allowance& allowance);

/// Throws a ReadError if the numbers of a text are hexadecimal, since nothing says what type they hold.
/// Those that only may be are noted.
void refuseHexWords(std::string_view text, Notes& notes);

/// Replaces each hexadecimal word with a decimal number as long, so that the text can be laid out like any other.
void maskHexWords(std::string& text);
/// Gives the cells the values of the words that stand in their places in `original`.
void decodeHexWords(Block& block, std::string_view masked, std::string_view original, const ReadOptions& options);

} // namespace ffti::textio
