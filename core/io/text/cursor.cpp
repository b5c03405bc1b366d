#include "core/io/text/cursor.h"

#include <charconv>

namespace ffti::textio {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
    while (!text.empty() && isOneOf(text.front(), unwanted))
        text.remove_prefix(1);
    while (!text.empty() && isOneOf(text.back(), unwanted))
        text.remove_suffix(1);
    return text;
}

bool beginsWithNumber(std::string_view text) {
    Cursor cursor(text);
    cursor.takeWhile([](char c) { return isSpace(c) || c == '-'; });
    return isDigit(cursor.peek());
}

std::string excerpt(std::string_view text) {
    static const Pattern wholeCharacters(R"((?s).{0,60}(?![\x80-\xbf]))");
    text = trimmed(text);
    std::string result(wholeCharacters(text)[0]);
    std::ranges::replace_if(
        result, [](unsigned char c) { return c < ' '; }, ' ');
    return result.size() < text.size() ? result + "..." : result;
}

std::vector<Index> integersIn(std::string_view text) {
    static const Pattern next(R"(\D*?(-?\d{1,15}))");
    std::vector<Index> integers;
    for (Cursor cursor(text); const Match digits = cursor.take(next);)
        std::from_chars(digits[1].begin(), digits[1].end(), integers.emplace_back());
    return integers;
}

} // namespace ffti::textio
