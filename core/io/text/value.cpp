#include "core/io/text/value.h"

#include "core/io/text/labels.h"

namespace ffti::textio {
namespace {

constexpr Cell one{1, {0, 1, Notation::Whole}};

/// With a spreadsheet's errors, in any language: #DIV/0!, #WERT!, #NV, Err:502.
const Pattern missing(R"(NA(?!N)|(?i:#?n/a|#(?:div/0|num|value|ref|null)!))"
                      R"(|(?:#[A-Z\x80-\xff][A-Z\x80-\xff/\d]++[!?]|#N/?[A-Z]|Err:\d{3}|null|NULL)(?=[,;\t"]| *$))");
/// Outside a list these are ordinary words.
const Pattern missingInList(R"((?:None|null|nil|missing)\b|<optimized out>)");
/// The Float16( of Julia's parts.
const Pattern typedOpening(R"((?:B?Float\d+)?\( *)");
const Pattern
    recordName(R"((?:new |\(\w+\) (?=\{))?[#%]?(?:[A-Za-z_][\w.:@]{0,80}+(?:<[\w ]*>|\(f\d+\))? ?)?(?=[({\[<]))");
/// A name that makes a record of two bare numbers, unlike a function's or a list's.
const Pattern pairName(R"((?!.*(?i:array|vec(?!\w*2)|list))(?:.*(?i:compl|cm?pl?x|[tecr]2\b)|#?[A-Z]|c\d))");
const Pattern memberName(R"((?|(?:\w+ ){0,2}["'.:]?([A-Za-z_][\w.]{0,80}+)["']?[ \t]*(?:=>|[=:])|:(\w+) )\s*["']?)");
const Pattern fieldEnd(R"((?i)(?:hz|db)\b|->|//|/\*|\*\*|--)");

/// The unit of 2*i or 2 i. The groups are its gap, if it stands apart, the unit, and the next character.
const Pattern detachedUnit(R"((?:\s*\* *|(\s+))(im|[ijIJ])(?![\w\x80-\xff])(?=[ \t]*(.?)))");
/// The unit of i2, i*2 or i 2. The group is its gap, if it stands apart.
const Pattern leadingUnit(R"((?:im|[ijIJ])(?![A-Za-z_\x80-\xff])(?=(?:[ \t]*\*[ \t]*|([ \t]*))(.?)))");

bool takeGap(Cursor& cursor, Context context) {
    return !cursor.takeWhile([&](char c) { return isSpace(c) || (c == '\n' && context == Context::Literal); }).empty();
}

/// A unit that stands apart may be the next field's label instead: "2 i = 3", "2 im 3".
bool takeUnitAfter(Cursor& cursor, Context context, bool afterSign) {
    if (const Index length = cursor.rest().starts_with("im") ? 2 : 1; isOneOf(cursor.peek(), "ijIJ")) {
        const bool found = !isLetterOrDigit(cursor.peek(length));
        cursor.skip(found ? length : 0);
        return found;
    }
    Cursor ahead = cursor;
    takeGap(ahead, afterSign ? context : Context::Line);
    const Match unit = isOneOf(ahead.peek(), "*ijIJ") ? detachedUnit(cursor.rest()) : Match();
    const bool endsField = contains(",;)}", unit[3]) && (unit[2] == "I" || context == Context::Line);
    if (!unit || (unit.has(1) && !endsField && (!afterSign || (unit.has(3) && contains("=:[", unit[3])))))
        return false;
    cursor.skip(std::ssize(unit[0]));
    return true;
}

/// 2, (-2) or Float16(2).
std::optional<Cell> takeFactor(Cursor& cursor) {
    Cursor ahead = cursor;
    if (!isOneOf(ahead.peek(), "(BF") || !ahead.take(typedOpening))
        return takeNumeral(cursor);
    const auto numeral = takeNumeral(ahead);
    ahead.takeSpaces();
    if (!numeral || !ahead.take(')'))
        return std::nullopt;
    cursor = ahead;
    return numeral;
}

/// The factor of i2, i*2 or i 2, or 1 for i alone.
std::optional<Cell> takeUnitFirst(Cursor& cursor, Context context) {
    const Match unit = cursor.take(leadingUnit);
    if (!unit)
        return std::nullopt;
    Cursor ahead(std::string_view(unit[2].begin(), cursor.rest().end()));
    const auto factor = takeFactor(ahead);
    // In "1+i 2-i" the 2 begins the next value.
    if (!factor || (unit.has(1) && (context == Context::Literal || isSign(ahead.peek()))))
        return one;
    cursor = ahead;
    return factor;
}

/// The second half of printf("%f %fi") or printf("%f i%f").
std::optional<Cell> takeUnsignedPart(Cursor& cursor) {
    if (isOneOf(cursor.peek(), "ij") && (isDigit(cursor.peek(1)) || cursor.peek(1) == '-'))
        return takeUnitFirst(cursor, Context::Line);
    // Most numbers are followed by another real one, so look for the unit before paying for the conversion.
    Cursor end = cursor;
    end.takeWhile([](char c) { return isDigit(c) || isOneOf(c, ".eE+-"); });
    end.takeSpaces();
    const auto numeral = isLetter(end.peek()) ? takeNumeral(cursor) : std::nullopt;
    return numeral && takeUnitAfter(cursor, Context::Line, false) ? numeral : std::nullopt;
}

/// Gives a real value the imaginary part that follows it, if one does.
Value withImaginaryPart(const Cell& re, Cursor& cursor, Context context) {
    Cursor ahead = cursor;
    const bool spaceBefore = takeGap(ahead, context);
    const bool newLine = spaceBefore && contains(ahead.since(cursor), "\n");
    if (ahead.rest().starts_with(":+ ") && ahead.take(':')) // Haskell's needs no unit, even in a list.
        context = Context::Line;
    const char sign = ahead.peek();
    ahead.skip(isSign(sign) ? 1 : 0);
    const bool spaceAfter = takeGap(ahead, context);
    std::optional<Cell> im;
    if (isSign(sign) && (spaceAfter || !newLine)) {
        const bool needsUnit = sign == '-' || !spaceAfter || context == Context::Literal; // printf("%f + %f")
        im = takeFactor(ahead);
        if (!im)
            im = takeUnitFirst(ahead, context);
        else if (!takeUnitAfter(ahead, context, true) && needsUnit)
            im.reset();
    } else if (spaceBefore && context == Context::Line) {
        im = takeUnsignedPart(ahead);
    }
    if (!im)
        return {re};
    const bool loose = spaceBefore && !spaceAfter && ahead.since(cursor).find_first_of("jJ") == std::string::npos;
    cursor = ahead;
    return {{{re.value.real(), sign == '-' ? -im->value.real() : im->value.real()}, re.re, im->re}, false, loose};
}

std::optional<Value> takeSum(Cursor& cursor, Context context) {
    if (const auto first = cursor.peek() == '(' ? std::nullopt : takeFactor(cursor)) {
        if (takeUnitAfter(cursor, context, false))
            return Value{{{0, first->value.real()}, {}, first->re}};
        return cursor.peek() == ',' ? Value{*first} : withImaginaryPart(*first, cursor, context);
    }
    if (cursor.take(missing) || (context == Context::Literal && cursor.take(missingInList)))
        return Value{};
    const double sign = cursor.take('-') ? -1 : 1;
    const auto factor = context == Context::Literal ? takeUnitFirst(cursor, context) : std::nullopt;
    return factor ? std::optional(Value{{{0, sign * factor->value.real()}, {}, factor->re}}) : std::nullopt;
}

/// Whether a record's two members are parts, although their names don't say so.
bool isPair(std::string_view type, char open, std::string_view first, std::string_view second, Context context) {
    if (!type.empty() && otherPairName(type))
        return false;
    if (!first.empty())
        return context == Context::Literal && meaningOf(first).role == Role::Value &&
               meaningOf(second).role == Role::Value;
    if (type.empty())
        return isOneOf(open, "(<");
    return open == '[' ? type == "Complex" : static_cast<bool>(pairName(type));
}

/// One or two members in any brackets, over any number of lines. Outside a list, its type is left to be a label.
std::optional<Value> takeRecord(Cursor& cursor, Context context, bool isMember = false) {
    const std::string_view type = context == Context::Literal ? cursor.take(recordName)[0] : "";
    const char open = cursor.peek();
    if (!isOneOf(open, "({[<") || !cursor.take(open))
        return std::nullopt;
    takeGap(cursor, Context::Literal);
    std::array<std::string_view, 2> names;
    std::array<std::optional<Value>, 2> values;
    for (int i = 0; i == 0 || !cursor.take(closerOf(open)); ++i) {
        if (i == 2)
            return std::nullopt;
        if (!isDigit(cursor.peek()) && !isSign(cursor.peek()))
            names[i] = cursor.take(memberName)[1];
        const bool wraps = cursor.peek() == '{' && !names[i].empty() && !isMember; // {_Val = {1, 2}}
        values[i] = wraps ? takeRecord(cursor, Context::Line, true) : takeSum(cursor, Context::Line);
        if (!values[i])
            return std::nullopt;
        cursor.takeWhile([](char c) { return isSpace(c) || isOneOf(c, ",;\n\"'"); });
    }
    const Cell a = values[0].value_or(Value()).cell;
    const Cell b = values[1].value_or(Value()).cell;
    if (!values[1]) // (1+2j), {_M_value = 1 + 2i}
        return (names[0].empty() ? open == '(' && type.empty() : a.isComplex()) ? values[0] : std::nullopt;
    if (a.isComplex() || (b.isComplex() && b.re.notation != Notation::Absent))
        return std::nullopt;
    if (areParts(names[0], names[1]) || areLetterParts(names[0], names[1]))
        return Value{paired(a, b)};
    if (areParts(names[1], names[0]) || areLetterParts(names[1], names[0]))
        return Value{paired(b, a)};
    if (!isPair(type, isMember ? '(' : open, names[0], names[1], context))
        return std::nullopt;
    return Value{.cell = paired(a, b), .pair = type.empty() || !complexTypeName(type)};
}

bool endsCleanly(Cursor cursor, const Cell& cell, Context context) {
    const char next = cursor.peek();
    if (isLetterOrDigit(next))
        return static_cast<bool>(cursor.take(fieldEnd));
    if (next == '-' && context == Context::Line && cell.re.notation != Notation::Whole) {
        // Fixed-width fields run together where a minus sign fills the space between them.
        const auto following = takeNumeral(cursor);
        return following ? following->re.notation != Notation::Whole : isOneOf(cursor.peek(1), "->");
    }
    if (isOneOf(next, ".'"))
        return !isDigit(cursor.peek(1));
    return !isOneOf(next, "+-*/^") || cursor.take(fieldEnd);
}

} // namespace

std::optional<Value> takeValue(Cursor& cursor, Context context) {
    Cursor ahead = cursor;
    std::optional<Value> value = takeSum(ahead, context);
    if (!value || !endsCleanly(ahead, value->cell, context)) {
        ahead = cursor;
        value = takeRecord(ahead, context);
    }
    if (value)
        cursor = ahead;
    return value;
}

} // namespace ffti::textio
