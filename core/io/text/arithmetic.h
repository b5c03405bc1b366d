#pragma once

#include "core/io/text/tokenizer.h"

// The little arithmetic that is carried out. Any other would change the values unseen, and is refused.
namespace ffti::textio {

/// The "-", "0.5*" or "1j*" before a literal.
std::optional<Complex> takeFactor(Tokenizer& tokens);
/// Applies that factor, and the ', .' or "/8" that follows the literal. `before` is the line up to it or its factor.
void applyOperators(Block& block, std::optional<Complex> factor, std::string_view before, Tokenizer& tokens);

void appendRange(Cells& cells, double first, double step, double last, Allowance& allowance, Index line);
/// The rest of MATLAB's 1:10 or 0:0.5:2, if the value just taken begins one.
bool takeRange(Tokenizer& tokens, const Token& first, Cells& cells, Allowance& allowance);

} // namespace ffti::textio
