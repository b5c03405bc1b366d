#pragma once

#include "core/io/text/tokenizer.h"

namespace ffti::textio {

/// Whether the bracket that was just taken begins an array, as opposed to an aside like "(16 values)".
bool opensLiteral(Tokenizer tokens, const Token& open);

/// Reads the array that the bracket just taken begins, over as many lines as it has:
/// nested lists, [1 2; 3 4], and wrappers like ([1, 2], dtype=float32).
Block readLiteral(Tokenizer& tokens, const Token& open, std::string_view wrapper, Allowance& allowance);

} // namespace ffti::textio
