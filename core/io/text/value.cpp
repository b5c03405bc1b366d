#include "core/io/text/value.h"

#include "core/io/text/labels.h"
#include "core/io/text/numeral.h"

namespace ffti::textio {
namespace {

constexpr Cell one{1, {0, 1, Notation::Whole}};

/// With a spreadsheet's errors, in any language: #DIV/0!, #WERT!, #NV, Err:502.
const Pattern missing(R"(NA(?!N)|(?i:#?n/a|#(?:div/0|num|value|ref|null)!))"
                      R"(|(?:#[A-Z\x80-\xff][A-Z\x80-\xff/\d]++[!?]|#N/?[A-Z]|Err:\d{3}|null|NULL)(?=[,;\t"]| *$))");
/// Outside a list these are ordinary words.
const Pattern missingInList(R"((?:None|null|nil|missing)\b)");
/// The Float16( of Julia's parts.
const Pattern typedOpening(R"((?:B?Float\d+)?\( *)");
const Pattern
    recordName(R"((?:new |\(\w+\) (?=\{))?[#%]?(?:[A-Za-z_][\w.:@]{0,80}+(?:<[\w ]*>|\(f\d+\))? ?)?(?=[({\[<]))");
/// A name that makes a record of two bare numbers, unlike a function's or a list's.
const Pattern complexName(R"((?!.*(?i:array|vec(?!\w*2)|list))(?:.*(?i:compl|cm?pl?x|[tecr]2\b)|#?[A-Z]|c\d))");
const Pattern memberName(R"((?|(?:\w+ ){0,2}["'.:]?([A-Za-z_][\w.]{0,80}+)["']?[ \t]*(?:=>|[=:])|:(\w+) )\s*["']?)");
const Pattern fieldEnd(R"((?i)(?:hz|db)\b|->|//|/\*|\*\*|--)");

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

Value imaginaryValue(const Cell& numeral, char unit) {
    return {.cell = {{0, numeral.value.real()}, {}, numeral.re}, .unit = unit};
}

/// i2, i*2, i 2, or i alone.
std::optional<Value> takeUnitFirst(Cursor& cursor, Context context) {
    const char unit = takeUnit(cursor);
    if (!unit)
        return std::nullopt;
    Cursor ahead = cursor;
    const bool spaced = ahead.takeSpaces();
    const bool times = ahead.take('*');
    ahead.takeSpaces();
    const auto factor = takeFactor(ahead);
    // In "1+i 2-i" the 2 begins the next value.
    if (!factor || (spaced && !times && (context == Context::Literal || isSign(ahead.peek()))))
        return imaginaryValue(one, unit);
    cursor = ahead;
    return imaginaryValue(*factor, unit);
}

/// What follows the sign between the parts.
std::optional<Value> takeSignedPart(Cursor& cursor, Context context, bool detachedPlus) {
    const auto factor = takeFactor(cursor);
    if (!factor)
        return takeUnitFirst(cursor, context);
    const char unit = takeUnitAfter(cursor, context, true);
    if (!unit && !(detachedPlus && context == Context::Line)) // printf("%f + %f")
        return std::nullopt;
    return imaginaryValue(*factor, unit);
}

/// The second half of printf("%f %fi") or printf("%f i%f").
std::optional<Value> takeUnsignedPart(Cursor& cursor) {
    if (isOneOf(cursor.peek(), "ij") && (isDigit(cursor.peek(1)) || cursor.peek(1) == '-'))
        return takeUnitFirst(cursor, Context::Line);
    // Most numbers are followed by another real one, so look for the unit before paying for the conversion.
    Cursor end = cursor;
    end.takeWhile([](char c) { return isDigit(c) || isOneOf(c, ".eE+-"); });
    end.takeSpaces();
    const auto numeral = isLetter(end.peek()) ? takeNumeral(cursor) : std::nullopt;
    const char unit = numeral ? takeUnitAfter(cursor, Context::Line, false) : '\0';
    return unit ? std::optional(imaginaryValue(*numeral, unit)) : std::nullopt;
}

void addImaginaryPart(Cursor& cursor, Context context, Value& value) {
    Cursor ahead = cursor;
    const bool spaceBefore = takeGap(ahead, context);
    const bool newLine = contains(ahead.since(cursor), "\n");
    if (ahead.rest().starts_with(":+ ") && ahead.take(':')) // Haskell's needs no unit, even in a list.
        context = Context::Line;
    const char sign = ahead.peek();
    bool spaceAfter = false;
    std::optional<Value> part;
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
    value.cell.value.imag(sign == '-' ? -part->cell.value.imag() : part->cell.value.imag());
    value.cell.im = part->cell.im;
    value.unit = part->unit;
    value.looseSign = spaceBefore && !spaceAfter && toLower(part->unit) != 'j';
}

std::optional<Value> takeSum(Cursor& cursor, Context context) {
    const auto first = cursor.peek() == '(' ? std::nullopt : takeFactor(cursor);
    if (!first) {
        if (isOneOf(cursor.peek(), "Nn#Em") &&
            (cursor.take(missing) || (context == Context::Literal && cursor.take(missingInList))))
            return Value{};
        const bool negative = cursor.take('-');
        auto part = context == Context::Literal ? takeUnitFirst(cursor, context) : std::nullopt;
        if (part && negative)
            part->cell.value = std::conj(part->cell.value);
        return part;
    }
    Value value{*first};
    if (isOneOf(cursor.peek(), ",\n") && context == Context::Line)
        return value;
    if (const char unit = takeUnitAfter(cursor, context, false))
        return imaginaryValue(*first, unit);
    addImaginaryPart(cursor, context, value);
    return value;
}

struct Member {
    std::string_view name;
    Value value;
};

struct Record {
    std::string_view name;
    char open = 0;
    std::array<Member, 2> members;
    int count = 0;
};

std::optional<Value> takeRecord(Cursor& cursor, Context context, bool isMember);

/// The brackets and the one or two members between them, over any number of lines.
bool takeMembers(Cursor& cursor, Record& record, bool isMember) {
    const std::size_t bracket = std::string_view("({[<").find(record.open);
    cursor.skip();
    takeGap(cursor, Context::Literal);
    while (bracket != std::string_view::npos && record.count < 2) {
        Member& member = record.members[record.count++];
        if (!isDigit(cursor.peek()) && !isSign(cursor.peek()))
            member.name = cursor.take(memberName)[1];
        const bool wraps = cursor.peek() == '{' && !member.name.empty() && !isMember; // {_Val = {1, 2}}
        const auto value = wraps ? takeRecord(cursor, Context::Line, true) : takeSum(cursor, Context::Line);
        if (!value)
            return false;
        member.value = *value;
        cursor.takeWhile([](char c) { return isSpace(c) || isOneOf(c, ",;\n\"'"); });
        if (cursor.take(")}]>"[bracket]))
            return true;
    }
    return false;
}

/// Whether its two members are parts, although their names don't say so.
bool isPair(const Record& record, Context context, bool isMember) {
    const std::string_view member = record.members[0].name;
    if (!member.empty())
        return context == Context::Literal && meaningOf(member).role == Role::Value &&
               meaningOf(record.members[1].name).role == Role::Value;
    if (record.name.empty())
        return isMember || isOneOf(record.open, "(<");
    return record.open == '[' ? record.name == "Complex" : static_cast<bool>(complexName(record.name));
}

/// Outside a list, a record's name is left to be a label.
std::optional<Value> takeRecord(Cursor& cursor, Context context, bool isMember) {
    Record record;
    if (context == Context::Literal)
        record.name = cursor.take(recordName)[0];
    record.open = cursor.peek();
    if (!takeMembers(cursor, record, isMember))
        return std::nullopt;
    const auto& [first, second] = record.members;
    const Cell& a = first.value.cell;
    const Cell& b = second.value.cell;
    if (record.count == 1) { // (1+2j), {_M_value = 1 + 2i}
        const bool wraps = first.name.empty() ? record.open == '(' && record.name.empty() : a.isComplex();
        return wraps ? std::optional(first.value) : std::nullopt;
    }
    if (a.isComplex() || (b.isComplex() && b.re.notation != Notation::Absent))
        return std::nullopt;
    if (areParts(first.name, second.name) || areLetterParts(first.name, second.name))
        return Value{paired(a, b)};
    if (areParts(second.name, first.name) || areLetterParts(second.name, first.name))
        return Value{paired(b, a)};
    if (!isPair(record, context, isMember) || namesOtherPair(record.name))
        return std::nullopt;
    return Value{.cell = paired(a, b), .pair = !isComplexType(record.name)};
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

bool mayBeNegative(const Value& value, std::string_view text) {
    static const Pattern thousands(R"(\(\d{1,3},0\d\d)");
    if (value.pair)
        return static_cast<bool>(thousands(text));
    return text.size() > 2 && text[0] == '(' && isDigit(text[1]) && !text.ends_with(",)") && !value.cell.isComplex();
}

std::optional<Value> takeValue(Cursor& cursor, Context context) {
    Cursor ahead = cursor;
    std::optional<Value> value = takeSum(ahead, context);
    if (!value || !endsCleanly(ahead, value->cell, context)) {
        ahead = cursor;
        value = takeRecord(ahead, context, false);
    }
    if (!value)
        return std::nullopt;
    cursor = ahead;
    return value;
}

} // namespace ffti::textio
