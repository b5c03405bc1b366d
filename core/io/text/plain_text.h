#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ffti::textio {

/// The text with typographic minus signs, spaces, quotation marks and ellipses in ASCII, without terminal colours,
/// and with every line ended by \n. Nothing if it is like that already. Lines keep their numbers.
std::optional<std::string> withPlainCharacters(std::string_view text);

} // namespace ffti::textio
