#pragma once

#include <string>
#include <string_view>

namespace ffti::textio {

/// The text with typographic minus signs, spaces, quotation marks and ellipses in ASCII, without terminal colours,
/// and with every line ended by \n. Lines keep their numbers.
std::string withPlainCharacters(std::string_view text);

} // namespace ffti::textio
