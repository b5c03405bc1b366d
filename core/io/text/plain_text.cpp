#include "core/io/text/reading.h"

#include <utility>

namespace ffti::textio {
namespace {

/// Characters of two or three bytes, and what each of them becomes.
constexpr std::pair<std::string_view, std::string_view> replacements[] = {
    {"\u2212\u2010\u2011\u2012\u2013\u2014\u2500\uFE63", "-"},
    {"\u250C\u252C\u2510\u251C\u253C\u2524\u2514\u2534\u2518", "+"},
    {"\u00A0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u3000\u2502", " "},
    {"\uFEFF\u200B\u200C\u200D\u200E\u200F\u2060\u00AD", ""},
    {"\u2018\u2019", "'"},
    {"\u201C\u201D\u201E\u00AB\u00BB", "\""},
    {"\u2026\u22EE\u22EF\u22F1", " ... "},
    {"\u00D7\u00B7\u22C5", "*"},
    {"\u2148\uF74E", "I"},
    {"\u221E", "Inf"},
    {"\u2190", "<-"},
    {"\u2192", "->"},
};

std::string_view takeReplaced(Cursor& cursor) {
    // A terminal's escapes, also when spelled out, and a carriage return that ends no line by itself.
    static const Pattern dropped(R"(\x1b[\[(][\d;?]*[A-Za-z]|(?:␛|\^\[|\\033|\\e|\\x1b)\[[\d;]*m|\r+(?=\n))");
    if (cursor.take(dropped))
        return "";
    if (cursor.take('\r'))
        return "\n";
    static const Pattern utf8(R"(.[\x80-\xbf]*+)");
    const std::string_view character = cursor.take(utf8)[0];
    if (character.size() == 1)
        return isLetter(character[0]) || isOneOf(character[0], "^\\") ? character : " ";
    // The full-width digits and marks, from U+FF00, stand in the order of ASCII.
    constexpr std::string_view narrow = " !\"#$%&'()*+,-./0123456789:;<=>?";
    if (character.size() == 3 && character.starts_with("\xEF\xBC") && (character[2] & 0x3F) < std::ssize(narrow))
        return narrow.substr(character[2] & 0x3F, 1);
    for (const auto& [characters, plain] : replacements)
        if (contains(characters, character))
            return plain;
    return character;
}

} // namespace

std::string withPlainCharacters(std::string_view text) {
    requireMemory(static_cast<double>(text.size()), "the text");
    std::string plain;
    plain.reserve(text.size());
    for (Cursor cursor(text); !cursor.atEnd();) {
        plain += cursor.takeWhile(
            [](char c) { return (c >= ' ' && c <= '~' && c != '^' && c != '\\') || c == '\n' || c == '\t'; });
        if (!cursor.atEnd())
            plain += takeReplaced(cursor);
    }
    return plain;
}

void uncoverComments(Reading& reading) {
    static const Pattern comments(R"((?:[ \t]*(?:#(?!\d)|%|//|!).*\n?)++)");
    static const Pattern commentMark(R"([ \t]*(#+>?|%+|//+|!+))");
    static const Pattern holdsArray(
        R"((?s:.*?)^[ \t]*+[#%/!]++>?+)"
        R"((?:.{0,40}?(?:\d\.?[ij]?[ \t,;()]+[-+]?\.?\d|\d\.\d+[ij)}>]* *$)| *[-+]?\d+ *$))");
    static const Pattern beginsRow(R"(\s*(?:[-+.\d(\]}]|[\[{] *[-+.\d(\[{]))");
    std::string_view below;
    for (Cursor cursor(reading.text); !cursor.atEnd();) {
        const std::string_view run = beginsWithNumber(cursor.rest()) ? "" : cursor.take(comments)[0];
        const std::string_view above = std::exchange(below, cursor.takeLine());
        if (!run.empty() && !beginsRow(above) && !beginsRow(below) && holdsArray(run))
            for (Cursor lines(run); !lines.atEnd();)
                reading.blank(commentMark(lines.takeLine())[1]);
    }
}

void blankQuotedCharacters(Reading& reading) {
    // A digit must have its own code before it, or it could be a value.
    static const Pattern quoted(R"((?|.\d( '(?:\\\d{3}|\\?\D)')|(?:4[89]|5[0-7])( '\d'))(?=[,}\t]| <|$))");
    const std::string_view text = reading.text;
    for (std::size_t at = text.find(" '", 2); at != std::string::npos; at = text.find(" '", at + 1))
        if (const Match byte = quoted(text.substr(at - 2)))
            reading.blank(byte[1]);
}

} // namespace ffti::textio
