#include "core/io/text/value.h"

#include <charconv>

namespace ffti::textio {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// With Julia's Inf32, C's nan(0x8000), and the 1.#INF00 and 1.#QNAN of the old Microsoft runtime.
const Pattern special(R"((?i)(?|(?:np\.)?(?:(inf)(?:inity)?|nan(?:\(\w*\))?|indeterminate)(?:32|16)?)"
                      R"(|1\.#(?:(inf)|ind|qnan|snan)\d*(?:e[-+]?\d*)?))");
/// Without an exponent it would be an address or a bit pattern.
const Pattern hexadecimalFloat(R"(0[xX]([[:xdigit:].]{1,30}[pP][-+]?\d{1,4}))");
/// Mathematica's 1.5`16.*^3 among them. A precision mark may also stand alone.
const Pattern exponentPart(R"((?:``?[\d.]*)?(?:(?:[eEdDfQ]|\*\^| *\* *10\^)(?|([-+]?\d{1,9})|\(([-+]?\d{1,9})\)))?)");
/// Fortran drops the letter to make room for a third digit. 1.5+100i and 1.5-100.25 are something else.
const Pattern letterlessExponent(R"(([-+][123]\d\d)(?![\w.*]|[ \t]*[ijIJ](?![a-zA-Z_])))");

/// Its sign and digits, or nothing. Most numbers have none, and are told by their next characters.
std::string_view takeExponent(Cursor& cursor, bool hasFraction) {
    if (hasFraction && isSign(cursor.peek()) && isDigit(cursor.peek(2)) && isDigit(cursor.peek(3)))
        return cursor.take(letterlessExponent)[1];
    if (isOneOf(cursor.peek(), "eEdDfQ`*") || cursor.peek(1) == '*')
        return cursor.take(exponentPart)[1];
    return {};
}

double toDouble(std::string_view text, double outOfRange, std::chars_format format = std::chars_format::general) {
    std::from_chars(text.begin(), text.end(), outOfRange, format);
    return outOfRange;
}

std::optional<Cell> takeDecimal(Cursor& cursor) {
    const Cursor start = cursor;
    const std::string_view whole = cursor.takeWhile(isDigit);
    const bool point = (cursor.peek(1) != '.' || cursor.peek(2) != '.' || cursor.peek(3) == '.') && cursor.take('.');
    const std::string_view fraction = cursor.takeWhile(isDigit);
    if (whole.empty() && fraction.empty())
        return std::nullopt;
    const std::string_view mantissa = cursor.since(start);
    const std::string_view exponent = takeExponent(cursor, !fraction.empty());
    if ((point || !exponent.empty()) && isOneOf(cursor.peek(), "fFL") && !isLetterOrDigit(cursor.peek(1)))
        cursor.skip(); // A C literal's suffix.

    const Index zeros = std::ssize(Cursor(mantissa).takeWhile([](char c) { return c == '0' || c == '.'; }));
    const Index count = std::ssize(mantissa) - zeros - (point && zeros <= std::ssize(whole) ? 1 : 0);
    Index power = 0;
    std::from_chars(exponent.begin() + (exponent.starts_with('+') ? 1 : 0), exponent.end(), power);
    const Index last = power - std::ssize(fraction);
    const std::string respelled = exponent.empty() ? "" : std::string(mantissa).append("e").append(exponent);

    Notation notation = point ? Notation::Point : Notation::Whole;
    if (!exponent.empty())
        notation = Notation::Scientific;
    else if (fraction.size() > 1 && fraction.back() == '0')
        notation = Notation::Padded;
    return Cell{toDouble(exponent.empty() ? mantissa : respelled, last + count > 0 ? infinity : 0),
                {static_cast<std::int16_t>(std::clamp<Index>(last, -400, 400)),
                 static_cast<std::uint8_t>(std::min<Index>(count, 255)), notation}};
}

std::optional<Cell> takeUnsigned(Cursor& cursor) {
    if (toLower(cursor.peek(1)) == 'x') {
        const double value = toDouble(cursor.take(hexadecimalFloat)[1], -1, std::chars_format::hex);
        return value < 0 ? std::nullopt : std::optional(exactCell(value));
    }
    if (cursor.peek(2) == '#' || isOneOf(toLower(cursor.peek()), "in"))
        if (const Match name = cursor.take(special))
            return exactCell(name.has(1) ? infinity : Cell().value.real());
    return takeDecimal(cursor);
}

} // namespace

std::optional<Cell> takeNumeral(Cursor& cursor) {
    Cursor ahead = cursor;
    ahead.skip(isSign(ahead.peek()) ? 1 : 0);
    std::optional<Cell> numeral = takeUnsigned(ahead);
    if (numeral) {
        numeral->re.address = addressOf(cursor.rest().data());
        numeral->value.real(cursor.peek() == '-' ? -numeral->value.real() : numeral->value.real());
        cursor = ahead;
    }
    return numeral;
}

double numberIn(std::string_view text) {
    Cursor cursor(text);
    const auto numeral = takeNumeral(cursor);
    return (numeral && cursor.atEnd() ? *numeral : Cell()).value.real();
}

} // namespace ffti::textio
