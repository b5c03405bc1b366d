#include "core/io/text/value.h"

#include "core/io/text/labels.h"
#include "core/io/text/numeral.h"

namespace ffti::textio {
namespace {

constexpr Numeral one{1, {0, 1, Notation::Whole}};

bool takeGap(Cursor& cursor, Context context) {
    if (context == Context::Line)
        return cursor.takeSpaces();
    return !cursor.takeWhile([](char c) { return isSpace(c) || c == '\n'; }).empty();
}

/// i, j, I, J or im, when no other letter follows. Gives its first letter.
char takeUnit(Cursor& cursor) {
    const char unit = cursor.peek();
    const Index length = unit == 'i' && cursor.peek(1) == 'm' ? 2 : 1;
    if (!isOneOf(unit, "ijIJ") || isLetter(cursor.peek(length)))
        return 0;
    cursor.skip(length);
    return unit;
}

/// The unit of 2i, 2*i or 2 i. One that stands apart may be the next field's label instead: "2 i = 3", "2 im 3".
char takeUnitAfter(Cursor& cursor, Context context, bool mayStandApart) {
    Cursor ahead = cursor;
    const bool spaced = takeGap(ahead, mayStandApart ? context : Context::Line);
    const bool times = ahead.take('*');
    if (times)
        ahead.takeSpaces();
    const char unit = takeUnit(ahead);
    if (!unit || isDigit(ahead.peek()))
        return 0;
    if (spaced && !times) {
        Cursor next = ahead;
        next.takeSpaces();
        const bool endsField = isOneOf(next.peek(), "\n,;)}");
        if (isOneOf(next.peek(), "=:[") || !(mayStandApart || (endsField && (unit == 'I' || context == Context::Line))))
            return 0;
    }
    cursor = ahead;
    return unit;
}

/// 2 or (-2).
std::optional<Numeral> takeFactor(Cursor& cursor) {
    Cursor ahead = cursor;
    if (!ahead.take('('))
        return takeNumeral(cursor);
    ahead.takeSpaces();
    const auto numeral = takeNumeral(ahead);
    if (!numeral || !ahead.takeSpaced(")"))
        return std::nullopt;
    cursor = ahead;
    return numeral;
}

struct Imaginary {
    Numeral numeral;
    char unit = 0;
};

/// i2, i*2, i 2, or i alone.
std::optional<Imaginary> takeUnitFirst(Cursor& cursor, Context context) {
    const char unit = takeUnit(cursor);
    if (!unit)
        return std::nullopt;
    Cursor ahead = cursor;
    const bool times = ahead.takeSpaced("*");
    const bool spaced = ahead.takeSpaces();
    const auto factor = takeFactor(ahead);
    // In "1+i 2-i" the 2 begins the next value.
    if (!factor || (spaced && !times && (context == Context::Literal || isSign(ahead.peek()))))
        return Imaginary{one, unit};
    cursor = ahead;
    return Imaginary{*factor, unit};
}

/// What follows the sign between the parts.
std::optional<Imaginary> takeSignedPart(Cursor& cursor, Context context, bool detachedPlus) {
    const auto factor = takeFactor(cursor);
    if (!factor)
        return takeUnitFirst(cursor, context);
    const char unit = takeUnitAfter(cursor, context, true);
    if (!unit && !(detachedPlus && context == Context::Line)) // printf("%f + %f")
        return std::nullopt;
    return Imaginary{*factor, unit};
}

/// The second half of printf("%f %fi") or printf("%f i%f").
std::optional<Imaginary> takeUnsignedPart(Cursor& cursor) {
    if (isOneOf(cursor.peek(), "ij") && (isDigit(cursor.peek(1)) || cursor.peek(1) == '-'))
        return takeUnitFirst(cursor, Context::Line);
    // Most numbers are followed by another real one, so look for the unit before paying for the conversion.
    Cursor end = cursor;
    end.takeWhile([](char c) { return isDigit(c) || isOneOf(c, ".eE+-"); });
    end.takeSpaces();
    const auto numeral = isLetter(end.peek()) ? takeNumeral(cursor) : std::nullopt;
    const char unit = numeral ? takeUnitAfter(cursor, Context::Line, false) : '\0';
    return unit ? std::optional(Imaginary{*numeral, unit}) : std::nullopt;
}

void addImaginaryPart(Cursor& cursor, Context context, Value& value) {
    Cursor ahead = cursor;
    const bool spaceBefore = takeGap(ahead, context);
    const bool newLine = contains(ahead.since(cursor), "\n");
    const char sign = ahead.peek();
    bool spaceAfter = false;
    std::optional<Imaginary> part;
    if (isSign(sign)) {
        ahead.skip();
        spaceAfter = takeGap(ahead, context);
        if (spaceAfter || !newLine)
            part = takeSignedPart(ahead, context, sign == '+' && spaceAfter);
    } else if (spaceBefore && context == Context::Line) {
        part = takeUnsignedPart(ahead);
    }
    if (!part)
        return;
    cursor = ahead;
    value.cell.value.imag(sign == '-' ? -part->numeral.value : part->numeral.value);
    value.cell.im = part->numeral.digits;
    value.unit = part->unit;
    value.looseSign = spaceBefore && !spaceAfter && toLower(part->unit) != 'j';
}

Value imaginaryValue(const Numeral& numeral, char unit) {
    return {.cell = {{0, numeral.value}, {}, numeral.digits}, .unit = unit};
}

std::optional<Value> takeSum(Cursor& cursor, Context context) {
    const auto first = takeNumeral(cursor);
    if (!first) {
        if (cursor.rest().starts_with("NA") ? cursor.take("na") : cursor.take("#n/a") || cursor.take("n/a"))
            return Value{};
        const bool negative = cursor.take('-');
        const auto part = context == Context::Literal ? takeUnitFirst(cursor, context) : std::nullopt;
        if (!part)
            return std::nullopt;
        return imaginaryValue({negative ? -part->numeral.value : part->numeral.value, part->numeral.digits},
                              part->unit);
    }
    Value value{.cell = {first->value, first->digits, {}}};
    if (isOneOf(cursor.peek(), ",\n") && context == Context::Line)
        return value;
    if (const char unit = takeUnitAfter(cursor, context, false))
        return imaginaryValue(*first, unit);
    addImaginaryPart(cursor, context, value);
    return value;
}

/// The `re = ` or `"im": ` before a part.
Role takePartLabel(Cursor& cursor) {
    Cursor ahead = cursor;
    const auto isQuote = [](char c) { return isOneOf(c, "\"'."); };
    ahead.takeWhile(isQuote);
    const std::string_view word = ahead.takeWhile(isLetter);
    ahead.takeWhile(isQuote);
    if (word.empty() || !(ahead.takeSpaced("=") || ahead.takeSpaced(":")))
        return Role::Plain;
    const Role role = partNamed(word);
    if (role != Role::Plain) {
        ahead.takeSpaces();
        cursor = ahead;
    }
    return role;
}

/// (1+2j), (1, 2) or {re = 1, im = 2}. Braces without labels are a list.
std::optional<Value> takeEnclosed(Cursor& cursor) {
    const char close = cursor.peek() == '(' ? ')' : '}';
    cursor.skip();
    takeGap(cursor, Context::Literal);
    const Role firstRole = takePartLabel(cursor);
    if (close == '}' && firstRole == Role::Plain)
        return std::nullopt;
    const auto first = takeSum(cursor, Context::Line);
    takeGap(cursor, Context::Literal);
    if (!first || cursor.take(close))
        return first;
    if (first->cell.isComplex())
        return std::nullopt;
    if (isOneOf(cursor.peek(), ",;"))
        cursor.skip();
    takeGap(cursor, Context::Literal);
    takePartLabel(cursor);
    const auto second = takeSum(cursor, Context::Line);
    takeGap(cursor, Context::Literal);
    if (!second || !cursor.take(close) || (second->cell.isComplex() && second->cell.re.notation != Notation::Absent))
        return std::nullopt;
    return Value{.cell = firstRole == Role::Imaginary ? paired(second->cell, first->cell)
                                                      : paired(first->cell, second->cell),
                 .pair = firstRole == Role::Plain};
}

bool endsCleanly(Cursor cursor, const Cell& cell, Context context) {
    const char next = cursor.peek();
    if (isLetterOrDigit(next))
        return (cursor.take("hz") || cursor.take("db")) && !isLetterOrDigit(cursor.peek());
    if (next == '-' && context == Context::Line && cell.re.notation != Notation::Whole) {
        // Fixed-width fields run together where a minus sign fills the space between them.
        const auto following = takeNumeral(cursor);
        return following ? following->digits.notation != Notation::Whole : isOneOf(cursor.peek(1), "->");
    }
    if (isOneOf(next, ".'"))
        return !isDigit(cursor.peek(1));
    return !isOneOf(next, "+-*/^") || cursor.take("->") || cursor.take("//") || cursor.take("/*") || cursor.take("**");
}

} // namespace

bool mayBeNegative(const Value& value, std::string_view text) {
    return text.size() > 2 && text[0] == '(' && isDigit(text[1]) && !value.cell.isComplex();
}

std::optional<Value> takeValue(Cursor& cursor, Context context) {
    Cursor ahead = cursor;
    const bool enclosed = isOneOf(ahead.peek(), "({");
    const auto value = enclosed ? takeEnclosed(ahead) : takeSum(ahead, context);
    if (!value || !(enclosed || endsCleanly(ahead, value->cell, context)))
        return std::nullopt;
    cursor = ahead;
    return value;
}

} // namespace ffti::textio
