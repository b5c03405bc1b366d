#include "core/io/text/decimal_comma.h"

#include "core/io/text/cursor.h"
#include "core/support/error.h"
#include "core/support/memory.h"

#include <algorithm>

namespace ffti::textio {
namespace {

/// Digits, with the points and commas among them.
struct Run {
    std::string_view text;
    /// It is a whole field in quotation marks, so its commas can't be separators.
    bool quoted = false;
    /// A comma touches it from outside, as in "1,-2".
    bool besideComma = false;
    bool negative = false;
};

/// Whether it is digits in groups of three, like 12,345,678.
bool isGrouped(std::string_view digits, char mark) {
    Cursor cursor(digits);
    const std::size_t leading = cursor.takeWhile(isDigit).size();
    if (leading == 0 || leading > 3 || digits[0] == '0' || cursor.atEnd())
        return false;
    while (cursor.take(mark))
        if (cursor.takeWhile(isDigit).size() != 3)
            return false;
    return cursor.atEnd();
}

/// Whether it is a number under the convention that has this decimal mark.
bool fits(std::string_view run, char decimalMark) {
    const std::size_t mark = std::min(run.find(decimalMark), run.size());
    const std::string_view whole = run.substr(0, mark);
    return std::ranges::all_of(run.substr(std::min(mark + 1, run.size())), isDigit) &&
           (std::ranges::all_of(whole, isDigit) || isGrouped(whole, decimalMark == ',' ? '.' : ',') ||
            isGrouped(whole, ' ') || isGrouped(whole, '\''));
}

/// Stops when `visit` returns false. Between semicolons, even a space may group a number's digits.
template <typename Visit>
void forEachRun(std::string_view line, Visit visit) {
    const std::string_view marks = contains(line, ";") ? ".,' " : ".,";
    for (Cursor cursor(line);;) {
        const std::string_view before = cursor.takeWhile([](char c) { return !isDigit(c); });
        if (cursor.atEnd())
            return;
        const Cursor start = cursor;
        for (cursor.takeWhile(isDigit); isOneOf(cursor.peek(), marks) && isDigit(cursor.peek(1));) {
            cursor.skip();
            cursor.takeWhile(isDigit);
        }
        const std::string_view lead = trimmed(before, "+-");
        Cursor end = cursor;
        if (end.take("e+") || end.take("e-") || end.take("e"))
            end.takeWhile(isDigit);
        const bool quoted = lead.ends_with('"') && end.peek() == '"';
        if (!visit(Run{cursor.since(start), quoted, !quoted && (lead.ends_with(',') || end.peek() == ','),
                       before.ends_with('-')}))
            return;
    }
}

/// Titles and headers follow no convention.
bool holdsData(std::string_view line) {
    Cursor cursor(trimmed(line, " \t\";,+->"));
    if (isDigit(cursor.peek()) || isOneOf(cursor.peek(), "([{"))
        return true;
    cursor.takeWhile([](char c) { return !isOneOf(c, ";\t"); });
    cursor.takeWhile([](char c) { return isOneOf(c, ";\t\" +-"); });
    return isDigit(cursor.peek());
}

/// What a text's runs of one kind, quoted or not, say about its commas.
struct Evidence {
    Index withComma = 0;
    std::string_view example;
    bool fitsComma = true;
    bool fitsPoint = true;
    bool bothMarks = false;

    void add(std::string_view run) {
        if (withComma++ == 0)
            example = run;
        fitsComma = fitsComma && fits(run, ',');
        fitsPoint = fitsPoint && fits(run, '.');
        bothMarks = bothMarks || contains(run, ".");
    }
};

class Survey {
public:
    explicit Survey(std::string_view text) {
        if (Cursor first(text); first.take("sep=") || first.take("\"sep=")) {
            commasSeparate_ = first.peek() == ',';
            otherSeparator_ = !commasSeparate_;
        }
        const bool quotes = contains(text, "\"");
        Cursor cursor(text);
        for (Index number = 1; !cursor.atEnd() && (quotes || !commasSeparate_); ++number, cursor.skip())
            if (const std::string_view line = cursor.takeRestOfLine(); holdsData(line))
                addLine(line, number);
            else if (dataLines_ == 0 && !trimmed(line).empty())
                headerHasComma_ = contains(line, ",");
    }

    /// Whether the commas outside quotation marks belong to numbers.
    bool includesUnquoted() const {
        if (commasSeparate_ || unquoted_.withComma == 0)
            return false;
        if (otherSeparator_)
            return unquoted_.fitsPoint || pointLine_ == 0 || !onlySpaces_;
        // Two columns of integers would have no leading zeros, and like signs and lengths, unless the first counts.
        const Index count = unquoted_.withComma;
        const bool unlike = (anyNegative_ && count >= 4) || extraDigits_ >= 2 * count;
        return mayBeOneColumn() &&
               (leadingZero_ || (count < dataLines_ && extraDigits_ > 0) || (unlike && !(counting_ && count > 1)));
    }
    /// Whether lines like 5,67 could be one column or two.
    bool mayBeOneColumn() const {
        return !commasSeparate_ && !otherSeparator_ && unquoted_.withComma > 0 && unquoted_.fitsComma &&
               !unquoted_.bothMarks && pointLine_ == 0 && !headerHasComma_;
    }
    const Evidence& evidence() const { return includesUnquoted() ? unquoted_ : quoted_; }

    char decimalMark() const {
        const Evidence& commas = evidence();
        const bool strayPoint = pointLine_ > 0 && !commas.bothMarks;
        if (commas.fitsPoint && (!commas.fitsComma || strayPoint))
            return '.';
        if (strayPoint)
            throw Error("line {}: '{}' has a point, but '{}' has a decimal comma; use one decimal mark and no "
                        "thousands separator",
                        pointLine_, excerpt(pointExample_), excerpt(commas.example));
        return ',';
    }

private:
    void addLine(std::string_view line, Index number) {
        ++dataLines_;
        Index runs = 0;
        const Index commasBefore = unquoted_.withComma;
        forEachRun(line, [&](const Run& run) {
            const bool exponent = run.text.data() - line.data() > 1 && toLower(*(run.text.data() - 2)) == 'e';
            runs += exponent ? 0 : 1;
            addRun(run, number);
            return !commasSeparate_ || run.quoted || runs < 100;
        });
        if (unquoted_.withComma == commasBefore)
            return;
        const bool delimited = contains(line, ";") || contains(line, "\t");
        otherSeparator_ = otherSeparator_ || delimited || runs > 1;
        onlySpaces_ = onlySpaces_ && !delimited;
        // (1,2) is a pair, and [1,2; 3,4] a matrix.
        commasSeparate_ = commasSeparate_ || std::ranges::any_of(line, [](char c) { return isOneOf(c, "()[]{}"); });
    }

    void addRun(const Run& run, Index number) {
        commasSeparate_ = commasSeparate_ || run.besideComma;
        const std::size_t comma = run.text.find(',');
        if (comma == std::string_view::npos) {
            if (pointLine_ == 0 && std::ranges::count(run.text, '.') == 1) {
                pointLine_ = number;
                pointExample_ = run.text;
            }
        } else if (run.quoted) {
            if (fits(run.text, ',') || fits(run.text, '.'))
                quoted_.add(run.text);
        } else {
            unquoted_.add(run.text);
            commasSeparate_ = commasSeparate_ || !(unquoted_.fitsComma || unquoted_.fitsPoint);
            const std::string_view fraction = run.text.substr(comma + 1);
            extraDigits_ += std::ssize(fraction) - static_cast<Index>(comma);
            const Index whole = Cursor(run.text).takeCount().value_or(0);
            counting_ = counting_ && !run.negative && (unquoted_.withComma == 1 ? whole <= 1 : whole == lastWhole_ + 1);
            lastWhole_ = whole;
            leadingZero_ = leadingZero_ || (fraction.size() > 1 && fraction[0] == '0');
            anyNegative_ = anyNegative_ || run.negative;
        }
    }

    Evidence quoted_;
    Evidence unquoted_;
    bool commasSeparate_ = false;
    bool otherSeparator_ = false;
    bool onlySpaces_ = true;
    bool headerHasComma_ = false;
    bool leadingZero_ = false;
    bool anyNegative_ = false;
    /// How many more digits stand after the commas than before them, and whether those before count the lines.
    Index extraDigits_ = 0;
    bool counting_ = true;
    Index lastWhole_ = 0;
    Index dataLines_ = 0;
    /// The first number with a point and no comma.
    Index pointLine_ = 0;
    std::string_view pointExample_;
};

} // namespace

std::optional<std::string> withDecimalPoints(std::string_view text, std::vector<std::string>& notes) {
    if (!contains(text, ","))
        return std::nullopt;
    const Survey survey(text);
    if (survey.mayBeOneColumn() && !survey.includesUnquoted())
        notes.emplace_back("The commas were read as separators. If they are decimal commas, add a first line sep=;");
    if (survey.evidence().withComma == 0)
        return std::nullopt;
    const char mark = survey.decimalMark();
    const bool unquoted = survey.includesUnquoted();

    requireMemory(static_cast<double>(text.size()), "the text");
    std::string result;
    result.reserve(text.size());
    const char* copied = text.data();
    for (Cursor cursor(text); !cursor.atEnd(); cursor.skip())
        forEachRun(cursor.takeRestOfLine(), [&](const Run& run) {
            if ((unquoted || run.quoted) && fits(run.text, mark)) {
                result.append(copied, run.text.data());
                for (const char c : run.text)
                    if (isDigit(c) || c == mark)
                        result += c == mark ? '.' : c;
                copied = run.text.data() + run.text.size();
            }
            return true;
        });
    result.append(copied, text.data() + text.size());
    notes.push_back(fmt::format("The comma in '{}' was read as a {}. If it separates two values, {}.",
                                excerpt(survey.evidence().example),
                                mark == ',' ? "decimal comma" : "thousands separator",
                                unquoted ? "add a first line sep=," : "remove the quotation marks"));
    return result;
}

} // namespace ffti::textio
