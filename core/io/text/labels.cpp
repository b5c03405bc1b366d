#include "core/io/text/labels.h"

#include "core/io/text/cursor.h"

namespace ffti::textio {
namespace {

// These match a label's words, in lower case and with a space after each.
const Pattern realPart(R"((.*?)\b(?:re|reals?|realp|realpart|reel|realteil) (?:part )?(.*))");
const Pattern
    imaginaryPart(R"((.*?)\b(?:im|img|imag[sp]?|imaginary|imag(?:inary)?part|imaginaire|imaginärteil) (?:part )?(.*))");
const Pattern partMember(R"((.+ )(?:([xr])|[yi]) $)");
const std::pair<Pattern, Role> roles[] = {
    {R"([ijknm] $|(?:.* )?(?:idx|ind|index|indices|bin|row|col|column|sample|element|no|nr) $)", Role::Indices},
    {R"((?:[tf]|ts|time|timestamp|uptime|ticks?|millis|ms|seconds|seq|addr|freq|frequency|(?:k )?hz|khz|omega) (?!\d))",
     Role::Coordinate},
    {R"((?:.* )?(?:d ?b(?:fs|spl|[mu]?v|[acmruw])?|decibels?) )", Role::Decibels},
    {R"((?:.* )?(?:abs|mag|magnitude|modulus|amp|amplitude) )", Role::Magnitude},
    {R"((?:.* )?(?:phase|arg|angle|theta|phi) (?:.* )?(?:deg|°))", Role::Degrees},
    {R"((?:.* )?(?:phase|arg|angle|theta|phi) )", Role::Phase},
};

/// Cut at punctuation, at digits and inside camelCase.
std::string wordsOf(std::string_view label) {
    static const Pattern word(R"([^A-Za-z\d\x80-\xff]*(\d+|[A-Z]*[a-z\x80-\xff]+|[A-Z]+))");
    std::string words;
    for (Cursor cursor(label.substr(0, 200)); const Match next = cursor.take(word); words += ' ')
        std::ranges::transform(next[1], std::back_inserter(words), toLower);
    return words;
}

} // namespace

Meaning meaningOf(std::string_view label) {
    if (label.empty())
        return {};
    const std::string words = wordsOf(label);
    const Match re = realPart(words);
    const Match im = imaginaryPart(words);
    if (re && im)
        return {};
    if (const Match& part = re ? re : im)
        return {re ? Role::Real : Role::Imaginary, std::string(trimmed(fmt::format("{}{}", part[1], part[2])))};
    if (const Match part = partMember(words); part && isOneOf(label[label.size() - 2], "._"))
        return {part.has(2) ? Role::Real : Role::Imaginary, std::string(trimmed(part[1]))};
    for (const auto& [pattern, role] : roles)
        if (pattern(words))
            return {role};
    if (label.starts_with('|'))
        return {Role::Magnitude};
    return {label == "#" ? Role::Indices : Role::Value};
}

bool areParts(std::string_view re, std::string_view im) {
    return meaningOf(re).role == Role::Real && meaningOf(im).role == Role::Imaginary;
}

bool areLetterParts(std::string_view first, std::string_view second) {
    static const Pattern parts("(?i)(?:x y|i q|r i)$");
    return first.size() == 1 && parts(fmt::format("{} {}", first, second));
}

std::string typeNamedIn(std::string_view text) {
    static const Pattern type(
        R"((?is).{0,200}?\b(?:(complex64|complexf32|cfloat|csingle)|(complex128|complexf64|cdouble))"
        R"(|(float32|single)|(float64|double)|(b?float16|complex32|u?int(?:8|16|32|64)))\b)");
    const Match name = type(text);
    if (name.has(1) || name.has(3))
        return name.has(1) || complexTypeName(text) ? "complex64" : "float32";
    if (name.has(2) || name.has(4))
        return name.has(2) || complexTypeName(text) ? "complex128" : "float64";
    std::string other(name[5]);
    std::ranges::transform(other, other.begin(), toLower);
    return other;
}

bool isWrapper(std::string_view word) {
    static const Pattern wrapper(
        R"((?:c|torch\.Size|std::.*|[A-Z]\w*(?:Vector|Seq|List)|(?i).*(?:array(?:\(\d+\) ?)?|tensor))"
        R"(|(?:.*\.)?(?:matrix|cat|list|vec!?|vector|float|cmplx))$)");
    return wrapper(word) || complexTypeName(word) || !typeNamedIn(word).empty();
}

} // namespace ffti::textio
