#pragma once

#include "core/io/text/tokenizer.h"

namespace ffti::textio {

/// Whether the bracket that was just taken begins an array, as opposed to an aside like "(16 values)".
bool opensLiteral(Tokenizer tokens, const Token& open);
/// Reads the array that the bracket just taken begins, over as many lines as it has:
/// nested lists, [1 2; 3 4], and wrappers like ([1, 2], dtype=float32).
Block readLiteral(Tokenizer& tokens, const Token& open, std::string_view wrapper, Allowance& allowance);

// The little arithmetic that is carried out. Any other would change the values unseen, and is refused.

/// The "-", "0.5*", "1j*" or "1/8*" before a literal.
Match takeFactor(Tokenizer& tokens);
/// Applies that factor, and the ', .' or "/8" that follows the literal. `before` is the line up to it or its factor.
void applyOperators(Block& block, const Match& factor, std::string_view before, Tokenizer& tokens);
void appendRange(Cells& cells, double first, double step, double last, Allowance& allowance, Index line);
/// The rest of MATLAB's 1:10 or 0:0.5:2, if the value just taken begins one.
bool takeRange(Tokenizer& tokens, const Token& first, Cells& cells, Allowance& allowance);

} // namespace ffti::textio
