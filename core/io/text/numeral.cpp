#include "core/io/text/numeral.h"

#include <algorithm>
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

std::optional<Cell> takeSpecial(Cursor& cursor) {
    const Match name = cursor.take(special);
    if (!name)
        return std::nullopt;
    return exactCell(name.has(1) ? infinity : Cell().value.real());
}

std::optional<Cell> takeHexadecimal(Cursor& cursor) {
    const Match text = cursor.take(hexadecimalFloat);
    double value = 0;
    if (!text || std::from_chars(text[1].begin(), text[1].end(), value, std::chars_format::hex).ec != std::errc{})
        return std::nullopt;
    return exactCell(value);
}

/// Its sign and digits, or nothing. Most numbers have none, and are told by their next characters.
std::string_view takeExponent(Cursor& cursor, bool hasFraction) {
    if (hasFraction && isSign(cursor.peek()) && isDigit(cursor.peek(3)))
        return cursor.take(letterlessExponent)[1];
    if (isOneOf(cursor.peek(), "eEdDfQ`*") || cursor.peek(1) == '*')
        return cursor.take(exponentPart)[1];
    return {};
}

double toDouble(std::string_view text, bool large) {
    double value = large ? infinity : 0; // Kept if it is out of range.
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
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
    const std::string_view written = cursor.since(start);
    if ((point || !exponent.empty()) && isOneOf(cursor.peek(), "fFL") && !isLetterOrDigit(cursor.peek(1)))
        cursor.skip(); // A C literal's suffix.

    const std::string_view significant = mantissa.substr(std::min(mantissa.find_first_not_of("0."), mantissa.size()));
    const Index count = std::ssize(significant) - (point && significant.size() > fraction.size() ? 1 : 0);
    Index power = 0;
    std::from_chars(exponent.begin() + (exponent.starts_with('+') ? 1 : 0), exponent.end(), power);
    const Index last = power - std::ssize(fraction);
    const bool large = last + count > 0;
    const bool standard = exponent.empty() || toLower(written[mantissa.size()]) == 'e';

    Notation notation = point ? Notation::Point : Notation::Whole;
    if (!exponent.empty())
        notation = Notation::Scientific;
    else if (fraction.size() > 1 && fraction.back() == '0')
        notation = Notation::Padded;
    return Cell{standard ? toDouble(written, large)
                         : toDouble(std::string(mantissa) + 'e' + std::to_string(power), large),
                {static_cast<std::int16_t>(std::clamp<Index>(last, -400, 400)),
                 static_cast<std::uint8_t>(std::min<Index>(count, 255)), notation}};
}

} // namespace

std::optional<Cell> takeNumeral(Cursor& cursor) {
    Cursor ahead = cursor;
    const bool negative = ahead.take('-');
    if (!negative)
        ahead.take('+');
    std::optional<Cell> numeral;
    if (ahead.peek() == '0' && toLower(ahead.peek(1)) == 'x')
        numeral = takeHexadecimal(ahead);
    else if (ahead.peek(2) == '#' || isOneOf(toLower(ahead.peek()), "in"))
        numeral = takeSpecial(ahead);
    if (!numeral && toLower(ahead.peek(1)) != 'x')
        numeral = takeDecimal(ahead);
    if (numeral) {
        numeral->re.address = addressOf(cursor.rest().data());
        cursor = ahead;
        numeral->value.real(negative ? -numeral->value.real() : numeral->value.real());
    }
    return numeral;
}

double numberIn(std::string_view text) {
    Cursor cursor(text);
    const auto numeral = takeNumeral(cursor);
    return (numeral && cursor.atEnd() ? *numeral : Cell()).value.real();
}

} // namespace ffti::textio
