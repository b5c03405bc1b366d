#include "core/io/text/numeral.h"

#include <algorithm>
#include <charconv>

namespace ffti::textio {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

Numeral special(double value) {
    return {value, {0, 0, Notation::Special}};
}

std::optional<Numeral> takeNamedNumber(Cursor& cursor) {
    cursor.take("np.");
    const bool infinite = cursor.take("infinity") || cursor.take("inf");
    if (!infinite && !cursor.take("nan") && !cursor.take("indeterminate"))
        return std::nullopt;
    if (!cursor.take("32")) // Julia's Inf32.
        cursor.take("16");
    if (Cursor payload = cursor; !infinite && payload.take('(')) { // nan(ind), nan(0x8000)
        payload.takeWhile(isLetterOrDigit);
        if (payload.take(')'))
            cursor = payload;
    }
    return special(infinite ? infinity : notANumber);
}

std::optional<Index> takeSignedCount(Cursor& cursor) {
    Cursor ahead = cursor;
    const bool negative = ahead.take('-');
    if (!negative)
        ahead.take('+');
    const auto count = isDigit(ahead.peek()) ? ahead.takeCount() : std::nullopt;
    if (!count)
        return std::nullopt;
    cursor = ahead;
    return negative ? -*count : *count;
}

/// What follows "1." in the old Microsoft runtime: #INF00, #IND, #QNAN0e+000.
std::optional<Numeral> takeMicrosoftSpecial(Cursor& cursor) {
    const bool infinite = cursor.take("#inf");
    if (!infinite && !cursor.take("#ind") && !cursor.take("#qnan") && !cursor.take("#snan"))
        return std::nullopt;
    cursor.takeWhile(isDigit);
    if (cursor.take('e'))
        takeSignedCount(cursor);
    return special(infinite ? infinity : notANumber);
}

std::optional<Numeral> takeHexadecimal(Cursor& cursor) {
    const std::string_view text = cursor.rest().substr(2, 40);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::hex);
    // Without an exponent it is an address or a bit pattern.
    if (error != std::errc{} || std::string_view(text.data(), end).find_first_of("pP") == std::string_view::npos)
        return std::nullopt;
    cursor.skip(2 + (end - text.data()));
    const int magnitude = value == 0 || !std::isfinite(value) ? 0 : static_cast<int>(std::log10(std::abs(value)));
    return Numeral{value, {static_cast<std::int16_t>(magnitude - 16), 17, Notation::Scientific}};
}

/// Fortran drops the letter to make room for a third digit. 1.5+100i and 1.5-100.25 are something else.
bool atLetterlessExponent(Cursor cursor) {
    if (!isSign(cursor.peek()) || !isOneOf(cursor.peek(1), "123") || !isDigit(cursor.peek(2)) ||
        !isDigit(cursor.peek(3)))
        return false;
    cursor.skip(4);
    if (isLetterOrDigit(cursor.peek()) || isOneOf(cursor.peek(), ".*"))
        return false;
    cursor.takeSpaces();
    return !isOneOf(cursor.peek(), "ijIJ") || isLetter(cursor.peek(1));
}

std::optional<Index> takeExponent(Cursor& cursor, bool hasFraction) {
    if (hasFraction && atLetterlessExponent(cursor))
        return takeSignedCount(cursor);
    Cursor ahead = cursor;
    if (isOneOf(ahead.peek(), "eEdDfQ"))
        ahead.skip();
    else if (!ahead.take("*^") && !(ahead.takeSpaced("*") && ahead.takeSpaced("10^")))
        return std::nullopt;
    const bool enclosed = ahead.take('(');
    const auto exponent = takeSignedCount(ahead);
    if (!exponent || (enclosed && !ahead.take(')')))
        return std::nullopt;
    cursor = ahead;
    return exponent;
}

/// Mathematica's 1.5` and 1.5`16.
void skipPrecisionMark(Cursor& cursor) {
    if (!cursor.take('`'))
        return;
    cursor.take('`');
    cursor.takeWhile([](char c) { return isDigit(c) || c == '.'; });
}

double toDouble(std::string_view text, bool large) {
    double value = large ? infinity : 0; // Kept if it is out of range.
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::optional<Numeral> takeDecimal(Cursor& cursor) {
    const Cursor start = cursor;
    const std::string_view whole = cursor.takeWhile(isDigit);
    const bool point = (cursor.peek(1) != '.' || cursor.peek(2) != '.' || cursor.peek(3) == '.') && cursor.take('.');
    if (point && cursor.peek() == '#')
        if (const auto value = takeMicrosoftSpecial(cursor))
            return value;
    const std::string_view fraction = cursor.takeWhile(isDigit);
    if (whole.empty() && fraction.empty())
        return std::nullopt;
    const std::string_view mantissa = cursor.since(start);
    skipPrecisionMark(cursor);
    const auto exponent = takeExponent(cursor, !fraction.empty());
    const std::string_view written = cursor.since(start);
    if ((point || exponent) && isOneOf(cursor.peek(), "fFL") && !isLetterOrDigit(cursor.peek(1)))
        cursor.skip(); // A C literal's suffix.

    const std::string_view significant = mantissa.substr(std::min(mantissa.find_first_not_of("0."), mantissa.size()));
    const Index count = std::ssize(significant) - (point && significant.size() > fraction.size() ? 1 : 0);
    const Index last = exponent.value_or(0) - std::ssize(fraction);
    const bool large = last + count > 0;
    const bool standard = !exponent || toLower(written[mantissa.size()]) == 'e';

    Notation notation = point ? Notation::Point : Notation::Whole;
    if (exponent)
        notation = Notation::Scientific;
    else if (fraction.size() > 1 && fraction.back() == '0')
        notation = Notation::Padded;
    return Numeral{standard ? toDouble(written, large)
                            : toDouble(std::string(mantissa) + 'e' + std::to_string(*exponent), large),
                   {static_cast<std::int16_t>(std::clamp<Index>(last, -400, 400)),
                    static_cast<std::uint8_t>(std::min<Index>(count, 255)), notation}};
}

} // namespace

std::optional<Numeral> takeNumeral(Cursor& cursor) {
    Cursor ahead = cursor;
    const bool negative = ahead.take('-');
    if (!negative)
        ahead.take('+');
    std::optional<Numeral> numeral;
    if (ahead.peek() == '0' && toLower(ahead.peek(1)) == 'x')
        numeral = takeHexadecimal(ahead);
    else if (isDigit(ahead.peek()) || ahead.peek() == '.')
        numeral = takeDecimal(ahead);
    else
        numeral = takeNamedNumber(ahead);
    if (numeral) {
        cursor = ahead;
        numeral->value = negative ? -numeral->value : numeral->value;
    }
    return numeral;
}

} // namespace ffti::textio
