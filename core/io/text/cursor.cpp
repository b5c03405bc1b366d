#include "core/io/text/cursor.h"

#include <algorithm>
#include <charconv>

namespace ffti::textio {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
    while (!text.empty() && isOneOf(text.front(), unwanted))
        text.remove_prefix(1);
    while (!text.empty() && isOneOf(text.back(), unwanted))
        text.remove_suffix(1);
    return text;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    text = trimmed(text);
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) // Inside a UTF-8 character.
        --length;
    std::string result(text.substr(0, length));
    std::ranges::replace_if(
        result, [](unsigned char c) { return c < ' '; }, ' ');
    return length < text.size() ? result + "..." : result;
}

std::vector<Index> integersIn(std::string_view text) {
    static const Pattern next(R"(\D*?(-?\d{1,15}))");
    std::vector<Index> integers;
    for (Cursor cursor(text); const Match digits = cursor.take(next);)
        std::from_chars(digits[1].begin(), digits[1].end(), integers.emplace_back());
    return integers;
}

std::string_view Cursor::takeRestOfLine() {
    const std::string_view line = rest().substr(0, rest().find('\n'));
    at_ += line.size();
    return line;
}

} // namespace ffti::textio
