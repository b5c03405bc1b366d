#include "core/io/text/cursor.h"

#include <algorithm>

namespace ffti::textio {

std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), toLower);
    return result;
}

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

bool Cursor::takeSpaced(std::string_view lowerCase) {
    Cursor ahead = *this;
    ahead.takeSpaces();
    if (!ahead.take(lowerCase))
        return false;
    *this = ahead;
    return true;
}

std::optional<Index> Cursor::takeCount() {
    Cursor ahead = *this;
    ahead.takeSpaces();
    const std::string_view digits = ahead.takeWhile(isDigit);
    if (digits.empty() || digits.size() > 15)
        return std::nullopt;
    *this = ahead;
    Index count = 0;
    for (const char digit : digits)
        count = 10 * count + (digit - '0');
    return count;
}

std::string_view Cursor::takeRestOfLine() {
    const std::string_view line = rest().substr(0, rest().find('\n'));
    at_ += line.size();
    return line;
}

} // namespace ffti::textio
