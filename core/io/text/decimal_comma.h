#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ffti::textio {

struct Respelled {
    std::string text;
    /// What the commas were taken for, and how to choose otherwise.
    std::string note;
};

/// The text with 1.234,5 and "1,234.5" respelled as 1234.5, if the commas between its digits belong to the numbers.
/// A first line "sep=;" or "sep=," settles that. Throws an Error if the text mixes conventions.
std::optional<Respelled> withDecimalPoints(std::string_view text);

} // namespace ffti::textio
