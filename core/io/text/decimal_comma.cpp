#include "core/io/text/decimal_comma.h"

#include "core/io/text/cursor.h"

#include <utility>

namespace ffti::textio {
namespace {

/// The convention is told from the start of a text.
constexpr std::size_t surveyedBytes = 1 << 18;

/// The groups are what comes before a run of digits and marks, its sign, the run, and what follows its exponent.
/// Between semicolons and tabs, even a space may group a number's digits.
const Pattern spacedRun(
    R"((\D*?)([-+]?)(\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?(?![.,]?\d)|\d+(?:[.,]\d+)*+)(?:[eE][-+]?\d+)?(?=(.{0,2})))");
const Pattern plainRun(R"((\D*?)([-+]?)(\d+(?:[.,]\d+)*+)(?:[eE][-+]?\d+)?(?=(.{0,2})))");
const Pattern withDecimalComma(R"((?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?$)");
const Pattern withDecimalPoint(R"((?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d+)?$)");
const Pattern separatorLine(R"("?(?i)sep=(.))");
/// Titles and headers follow no convention.
const Pattern bareRow(R"([ \t";,+>-]*\d|[^;\t]*[;\t][;\t" +-]*\d)");
/// Among brackets, labels and commas with a space, a comma is more often a separator.
const Pattern amongOthers(R"(.*?(?:[()\[\]{}<=]|\d, )|\D*:)");

const Pattern& runsOf(std::string_view line) {
    return contains(line, ";") || contains(line, "\t") ? spacedRun : plainRun;
}

/// It is a whole field in quotation marks, so its commas can't be separators.
bool isQuoted(const Match& run) {
    return run[1].ends_with('"') && run[4].starts_with('"');
}

/// What a text's runs of one kind say about its commas.
struct Evidence {
    Index count = 0;
    std::string example;
    bool fitsComma = true;
    bool fitsPoint = true;
    bool bothMarks = false;
    bool leadingZero = false;
    bool anyNegative = false;
    /// How many more digits stand after the commas than before them, and whether those before count the lines.
    Index extraDigits = 0;
    bool counting = true;

    void add(const Match& run) {
        const std::string_view text = run[3];
        const std::string_view fraction = text.substr(text.find(',') + 1);
        example = count == 0 ? text : example;
        fitsComma = fitsComma && withDecimalComma(text);
        fitsPoint = fitsPoint && withDecimalPoint(text);
        bothMarks = bothMarks || contains(text, ".");
        leadingZero = leadingZero || (fraction.size() > 1 && fraction[0] == '0');
        anyNegative = anyNegative || run[2] == "-";
        extraDigits += 2 * std::ssize(fraction) + 1 - std::ssize(text);
        const Index start = integersIn(example)[0];
        counting = counting && !anyNegative && start <= 1 && integersIn(text)[0] == start + count;
        ++count;
    }
};

struct Survey {
    Evidence quoted;
    Evidence bare;
    Evidence embedded;
    bool commasSeparate = false;
    bool otherSeparator = false;
    bool onlySpaces = true;
    bool headerHasComma = false;
    Index rows = 0;
    /// The first number with a point and no comma.
    Index pointLine = 0;
    std::string_view pointExample;

    void addLine(std::string_view line, Index number) {
        const bool isEmbedded = static_cast<bool>(amongOthers(line));
        const bool isRow = static_cast<bool>(bareRow(line));
        if (!isRow && rows == 0 && !trimmed(line).empty())
            headerHasComma = contains(line, ",");
        if (!isRow && !isEmbedded)
            return;
        rows += isRow ? 1 : 0;
        Index runs = 0;
        const Index before = bare.count;
        const Pattern& pattern = runsOf(line);
        for (Cursor cursor(line); const Match run = cursor.take(pattern); ++runs) {
            const bool hasComma = contains(run[3], ",");
            if (!hasComma && pointLine == 0 && std::ranges::count(run[3], '.') == 1 &&
                (isRow || line.back() != run[3].back())) {
                pointLine = number;
                pointExample = run[3];
            }
            if (!isQuoted(run) && separates(run) && (isRow || hasComma))
                commasSeparate = true;
            if (hasComma && isQuoted(run) && (withDecimalComma(run[3]) || withDecimalPoint(run[3])))
                quoted.add(run);
            else if (hasComma && !isQuoted(run))
                (isEmbedded ? embedded : bare).add(run);
        }
        const bool delimited = &pattern == &spacedRun;
        otherSeparator = otherSeparator || (bare.count > before && (delimited || runs > 1));
        onlySpaces = onlySpaces && (bare.count == before || !delimited);
    }

    /// A comma touches the run from outside, as in "1,-2", or the run is all of a pair like (1,2) or "1,2: ".
    static bool separates(const Match& run) {
        const bool enclosed = run.has(1) && isOneOf(run[1].back(), "([{") && run.has(4) && isOneOf(run[4][0], ")]}");
        return run[1].ends_with(',') || (run[4].starts_with(',') && run[4] != ", ") ||
               ((enclosed || run[4] == ": ") && contains(run[3], ","));
    }

    /// Whether lines like 5,67 could be one column or two.
    bool mayBeOneColumn() const {
        return !commasSeparate && !otherSeparator && bare.count > 0 && bare.fitsComma && !bare.bothMarks &&
               pointLine == 0 && !headerHasComma;
    }

    /// The runs whose commas belong to numbers. Two integers would have no leading zeros, and like signs and lengths.
    const Evidence& inNumbers() const {
        if (commasSeparate || !(bare.fitsComma || bare.fitsPoint))
            return quoted;
        if (bare.count == 0) {
            const bool unlike = embedded.leadingZero || embedded.extraDigits >= 3 * embedded.count;
            return embedded.count > 0 && unlike && embedded.fitsComma && pointLine == 0 ? embedded : quoted;
        }
        if (otherSeparator)
            return bare.fitsPoint || pointLine == 0 || !onlySpaces ? bare : quoted;
        const bool unlike = (bare.anyNegative && bare.count >= 4) || bare.extraDigits >= 2 * bare.count;
        const bool someWhole = bare.count < rows && bare.extraDigits > 0;
        const bool indexed = bare.counting && bare.count > 1;
        return mayBeOneColumn() && (bare.leadingZero || someWhole || (unlike && !indexed)) ? bare : quoted;
    }

    char decimalMark() const {
        const Evidence& commas = inNumbers();
        const bool strayPoint = pointLine > 0 && !commas.bothMarks;
        if (commas.fitsPoint && (!commas.fitsComma || strayPoint))
            return '.';
        if (strayPoint)
            throw Error("line {}: '{}' has a point, but '{}' has a decimal comma; use one decimal mark and no "
                        "thousands separator",
                        pointLine, excerpt(pointExample), excerpt(commas.example));
        return ',';
    }
};

} // namespace

void respellDecimalCommas(std::string& text, Notes& notes) {
    const Match separator = separatorLine(text);
    Survey survey{.commasSeparate = separator[1] == ",", .otherSeparator = separator && separator[1] != ","};
    Cursor start(std::string_view(text).substr(0, contains(text, ",") ? surveyedBytes : 0));
    for (Index number = 1; !start.atEnd(); ++number, start.skip())
        survey.addLine(start.takeRestOfLine(), number);
    const Evidence& commas = survey.inNumbers();
    const bool unquoted = &commas != &survey.quoted;
    if (survey.mayBeOneColumn() && !unquoted)
        notes.push_back({"The commas were read as separators. If they are decimal commas, add a first line sep=;"});
    if (commas.count == 0)
        return;
    const char mark = survey.decimalMark();
    for (Cursor lines(text); !lines.atEnd(); lines.skip()) {
        Cursor cursor(lines.takeRestOfLine());
        for (const Pattern& pattern = runsOf(cursor.rest()); const Match run = cursor.take(pattern);) {
            if (!(mark == ',' ? withDecimalComma : withDecimalPoint)(run[3]))
                continue;
            if (run[1].ends_with("\"(") && run[4] == ")\"" && !run.has(2))
                throw unclearSign(1 + std::count(std::as_const(text).data(), run[3].data(), '\n'), run[3]);
            if (!unquoted && !isQuoted(run))
                continue;
            std::string number(run[2].begin(), run[3].end());
            const std::size_t width = number.size();
            std::erase_if(number, [&](char c) { return !isDigit(c) && !isSign(c) && c != mark; });
            std::ranges::replace(number, mark, '.');
            text.replace(run[2].data() - text.data(), width, fmt::format("{:>{}}", number, width));
        }
    }
    notes.push_back({fmt::format("The comma in '{}' was read as a {}. If it separates two values, {}.",
                                 excerpt(commas.example), mark == ',' ? "decimal comma" : "thousands separator",
                                 unquoted ? "add a first line sep=," : "remove the quotation marks")});
}

} // namespace ffti::textio
