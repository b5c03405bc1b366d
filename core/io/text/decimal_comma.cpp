#include "core/io/text/reading.h"

namespace ffti::textio {
namespace {

/// The convention is told from the start of a text.
constexpr std::size_t surveyedBytes = 1 << 18;

/// The groups are what comes before a run of digits and marks, its sign, the run, and what follows its exponent.
/// Between semicolons and tabs, even a space may group a number's digits.
const Pattern spacedRun(
    R"((\D*?)([-+]?)(\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?(?![.,]?\d)|\d+(?:[.,]\d+)*+)(?:[eE][-+]?\d+)?(?=(.{0,2})))");
const Pattern plainRun(R"((\D*?)([-+]?)(\d+(?:[.,]\d+)*+)(?:[eE][-+]?\d+)?(?=(.{0,2})))");
const Pattern withDecimalComma(R"([-+]?(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?$)");
const Pattern withDecimalPoint(R"([-+]?(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d+)?$)");
const Pattern noPoint(R"([^.]*$)");
const Pattern noLeadingZero(R"([^,]*,(?!0.))");
const Pattern notNegative("[^-]");
const Pattern separatorLine(R"("?(?i)sep=(.))");
/// Titles and headers follow no convention.
const Pattern bareRow(R"([ \t";,+>-]*\d|[^;\t]*[;\t][;\t" +-]*\d)");
/// Among brackets, labels and commas with a space, a comma is more often a separator.
const Pattern amongOthers(R"(.*?(?:[()\[\]{}<=]|\d, )|\D*:)");
/// A comma touches the run from outside, as in "1,-2", or the run is all of a pair like (1,2) or "1,2: ".
const Pattern touchesComma(
    R"(\D*,[-+]?\d|\D*+[\d.,]*\d(?:[eE][-+]?\d+)?,(?![ \d])|\D*[(\[{][-+]?\d[\d.]*,[\d.,]+[)\]}]|\D*\d+,[\d.,]+: )");

const Pattern& runsOf(std::string_view line) {
    return contains(line, ";") || contains(line, "\t") ? spacedRun : plainRun;
}

/// It is a whole field in quotation marks, so its commas can't be separators.
bool isQuoted(const Match& run) {
    return run[1].ends_with('"') && run[4].starts_with('"');
}

/// Runs that have commas, each with its sign.
using Runs = std::vector<std::string_view>;

bool allAre(const Runs& runs, const Pattern& pattern) {
    return std::ranges::all_of(runs, [&](std::string_view run) { return static_cast<bool>(pattern(run)); });
}

/// How many more digits stand after a comma than before it, on average.
double extraDigits(const Runs& runs) {
    double extra = 0;
    for (const std::string_view run : runs)
        extra += static_cast<double>(2 * std::ssize(run.substr(run.find(','))) - 1 - std::ssize(trimmed(run, "+-")));
    return extra / static_cast<double>(runs.size());
}

/// Whether what stands before the commas counts the lines.
bool areIndexed(const Runs& runs) {
    Index next = integersIn(runs[0])[0];
    return runs.size() > 1 && (next == 0 || next == 1) &&
           std::ranges::all_of(runs, [&](std::string_view run) { return integersIn(run)[0] == next++; });
}

struct Survey {
    Runs quoted;
    Runs bare;
    Runs embedded;
    bool commasSeparate = false;
    bool otherSeparator = false;
    bool onlySpaces = true;
    bool headerHasComma = false;
    Index rows = 0;
    /// The first number with a point and no comma.
    std::string_view withPoint;

    void addLine(std::string_view line) {
        const bool isEmbedded = static_cast<bool>(amongOthers(line));
        const bool isRow = static_cast<bool>(bareRow(line));
        if (!isRow && rows == 0 && !trimmed(line).empty())
            headerHasComma = contains(line, ",");
        if (!isRow && !isEmbedded)
            return;
        rows += isRow ? 1 : 0;
        Index runs = 0;
        const std::size_t before = bare.size();
        const Pattern& pattern = runsOf(line);
        for (Cursor cursor(line); const Match run = cursor.take(pattern); ++runs) {
            const std::string_view number(run[2].begin(), run[3].end());
            const bool hasComma = contains(number, ",");
            if (!hasComma && withPoint.empty() && std::ranges::count(number, '.') == 1 && (isRow || !cursor.atEnd()))
                withPoint = number;
            if (!isQuoted(run) && (isRow || hasComma) && touchesComma({run[0].begin(), run[4].end()}))
                commasSeparate = true;
            if (hasComma && !isQuoted(run))
                (isEmbedded ? embedded : bare).push_back(number);
            else if (hasComma && (withDecimalComma(number) || withDecimalPoint(number)))
                quoted.push_back(number);
        }
        const bool delimited = &pattern == &spacedRun;
        otherSeparator = otherSeparator || (bare.size() > before && (delimited || runs > 1));
        onlySpaces = onlySpaces && (bare.size() == before || !delimited);
    }

    /// Whether lines like 5,67 could be one column or two.
    bool mayBeOneColumn() const {
        return !commasSeparate && !otherSeparator && !bare.empty() && allAre(bare, withDecimalComma) &&
               allAre(bare, noPoint) && withPoint.empty() && !headerHasComma;
    }

    /// The runs whose commas belong to numbers. Two integers would have no leading zeros, and like signs and lengths.
    const Runs& inNumbers() const {
        if (commasSeparate || !(allAre(bare, withDecimalComma) || allAre(bare, withDecimalPoint)))
            return quoted;
        if (bare.empty()) {
            const bool unlike = !embedded.empty() && (!allAre(embedded, noLeadingZero) || extraDigits(embedded) >= 3);
            return unlike && allAre(embedded, withDecimalComma) && withPoint.empty() ? embedded : quoted;
        }
        if (otherSeparator)
            return allAre(bare, withDecimalPoint) || withPoint.empty() || !onlySpaces ? bare : quoted;
        const bool unlike = (!allAre(bare, notNegative) && bare.size() >= 4) || extraDigits(bare) >= 2;
        const bool someWhole = std::ssize(bare) < rows && extraDigits(bare) > 0;
        return mayBeOneColumn() && (!allAre(bare, noLeadingZero) || someWhole || (unlike && !areIndexed(bare)))
                   ? bare
                   : quoted;
    }
};

} // namespace

void respellDecimalCommas(Reading& reading) {
    const Match separator = separatorLine(reading.text);
    Survey survey{.commasSeparate = separator[1] == ",", .otherSeparator = separator && separator[1] != ","};
    for (Cursor lines(std::string_view(reading.text).substr(0, surveyedBytes)); !lines.atEnd();)
        survey.addLine(lines.takeLine());
    const Runs& commas = survey.inNumbers();
    const bool unquoted = &commas != &survey.quoted;
    if (survey.mayBeOneColumn() && !unquoted)
        reading.notes.add("The commas were read as separators. If they are decimal commas, add a first line sep=;");
    if (commas.empty())
        return;
    const bool strayPoint = !survey.withPoint.empty() && allAre(commas, noPoint);
    const char mark = allAre(commas, withDecimalPoint) && (strayPoint || !allAre(commas, withDecimalComma)) ? '.' : ',';
    if (strayPoint && mark == ',')
        throw Error(
            "line {}: '{}' has a point, but '{}' has a decimal comma; use one decimal mark and no thousands separator",
            lineOf(survey.withPoint, reading.text), excerpt(survey.withPoint), excerpt(commas[0]));
    reading.notes.add("The comma in '{}' was read as a {}. If it separates two values, {}.", excerpt(commas[0]),
                      mark == ',' ? "decimal comma" : "thousands separator",
                      unquoted ? "add a first line sep=," : "remove the quotation marks");
    for (Cursor lines(reading.text); !lines.atEnd();) {
        Cursor cursor(lines.takeLine());
        for (const Pattern& pattern = runsOf(cursor.rest()); const Match run = cursor.take(pattern);) {
            if (!(mark == ',' ? withDecimalComma : withDecimalPoint)(run[3]))
                continue;
            if (run[1].ends_with("\"(") && run[4] == ")\"" && !run.has(2))
                throw unclearSign(lineOf(run[3], reading.text), run[3]);
            if (!unquoted && !isQuoted(run))
                continue;
            const std::span place = reading.writable({run[2].begin(), run[3].end()});
            const auto isGrouping = [&](char c) { return !isDigit(c) && !isSign(c) && c != mark; };
            std::fill(std::remove_if(place.rbegin(), place.rend(), isGrouping), place.rend(), ' ');
            std::ranges::replace(place, mark, '.');
        }
    }
}

} // namespace ffti::textio
