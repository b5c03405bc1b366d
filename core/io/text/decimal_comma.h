#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ffti::textio {

/// The text with 1.234,5 and "1,234.5" respelled as 1234.5, if the commas between its digits belong to the numbers.
/// A first line "sep=;" or "sep=," settles that; a guess is noted. Throws an Error if the text mixes conventions.
std::optional<std::string> withDecimalPoints(std::string_view text, std::vector<std::string>& notes);

} // namespace ffti::textio
