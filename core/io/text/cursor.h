#pragma once

#include "core/array/shape.h"
#include "core/support/pattern.h"

#include <algorithm>
#include <optional>
#include <string>

namespace ffti::textio {

// Unlike <cctype>, these ignore the locale. Every byte of a character beyond ASCII counts as a letter.
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char toLower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool isLetter(char c) {
    return (toLower(c) >= 'a' && toLower(c) <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool isLetterOrDigit(char c) {
    return isLetter(c) || isDigit(c);
}
constexpr bool isSpace(char c) {
    return c == ' ' || c == '\t';
}
constexpr bool isSign(char c) {
    return c == '+' || c == '-';
}
constexpr bool isOneOf(char c, std::string_view set) {
    return std::find(set.begin(), set.end(), c) != set.end();
}
constexpr char closerOf(char open) {
    return ")]}>"[std::string_view("([{<").find(open)];
}
inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
inline Index lineOf(std::string_view part, std::string_view text) {
    return 1 + std::count(text.begin(), part.begin(), '\n');
}

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t");
/// A quick test that spares most lines of a long text the patterns for other things.
bool beginsWithNumber(std::string_view text);
/// The start of a user's text, short enough for a name or a message.
std::string excerpt(std::string_view text);
/// Every run of digits, with any minus sign before it.
std::vector<Index> integersIn(std::string_view text);

/// A place in a text. Each take... moves past what it matches, and stays put otherwise; copy it to look ahead.
class Cursor {
public:
    explicit Cursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    bool atEnd() const { return at_ == end_; }
    /// The end of the text reads as line ends.
    char peek(Index ahead = 0) const { return ahead < end_ - at_ ? at_[ahead] : '\n'; }
    void skip(Index count = 1) { at_ += std::min(count, end_ - at_); }
    std::string_view rest() const { return {at_, end_}; }
    std::string_view since(const Cursor& start) const { return {start.at_, at_}; }

    bool take(char c) {
        const bool found = !atEnd() && *at_ == c;
        at_ += found ? 1 : 0;
        return found;
    }
    Match take(const Pattern& pattern) {
        const Match match = pattern(rest());
        at_ += match[0].size();
        return match;
    }
    template <typename Predicate>
    std::string_view takeWhile(Predicate matches) {
        const char* start = at_;
        while (at_ != end_ && matches(*at_))
            ++at_;
        return {start, at_};
    }
    bool takeSpaces() { return !takeWhile(isSpace).empty(); }
    std::string_view restOfLine() const { return rest().substr(0, rest().find('\n')); }
    /// Moves to the start of the next line.
    std::string_view takeLine() {
        const std::string_view line = restOfLine();
        skip(std::ssize(line) + 1);
        return line;
    }

private:
    const char* at_;
    const char* end_;
};

} // namespace ffti::textio
