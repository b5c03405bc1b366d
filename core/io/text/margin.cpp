#include "core/io/text/margin.h"

#include "core/io/text/labels.h"
#include "core/io/text/numeral.h"
#include "core/io/text/tokenizer.h"

namespace ffti::textio {
namespace {

/// Fewer lines than this may be alike by chance.
constexpr std::size_t fewestLines = 3;
/// A smaller number may well be an index or a value, where a larger one is a clock or a process.
constexpr double leastStamp = 100;
constexpr int mostPieces = 48;
constexpr std::size_t mostLinesAtOnce = 1 << 16;

const Pattern comment(R"([ \t]*(#+>?(?!\d)|%+|//+|!+)(.*))");
const Pattern holdsArray(R"(.{0,40}?(?:\d\.?[ij]?[ \t,;()]+[-+]?\.?\d|\d\.\d+[ij)}>]* *$)| *[-+]?\d+ *$)");
const Pattern beginsRow(R"(\s*(?:[-+.\d(\]}]|[\[{] *[-+.\d(\[{]))");

enum class PieceKind { Stamp, Code, Number, Source, Word, Mark, End };
/// What is never a value, even on a single line.
const Pattern stamp(R"((?x)
    # a date, perhaps with hours and minutes
      (?: \d{4}[-/.]\d\d[-/.]\d\d | \d\d?([/.-])\d\d?\1\d{4} ) (?![.\d]) [T_]? (?:\ \d\d:\d\d(?![:.\d]))?
    # a time, perhaps after a short date, unless it is more like a range
    | (?: (?:\d\d[-/]\d\d(?:/\d\d)? | [A-Z][a-z]{2}\ +\d\d? | [A-Z]\d{4}) \ + )?
      (?! \d+:[1-9]\d:[1-9]\d (?:[\])]?\ *(?:[;'*/]|$) | \ [\d\ ]*\]) )
      \d+:\d\d:\d\d (?:[.:]\d+)* (?:,\d{3}(?=[\ \]]))?
      (?:Z | (?:[-+]|\ \+(?=0))\d\d:?\d\d(?![.\d]) | \ [AP]M | \ [A-Z]{3,4}\ 20\d\d)? (?!\w)
    | \d\d:\d\d\.\d+ (?=\])
    # a thread or an address
    | 0x[[:xdigit:]]{6,} (?=\] | :?\ +(?:[A-Za-z_]\w*[\[=] | [-\d.]+[,:]))
    # a colour whose escape was spelled out or lost
    | (?:\\033|\\e|\\x1b|\^\[)? \[[\d;]+m(?!s)
)");
const Pattern number(R"(([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)( ?(?:[mun]?s|sec)\b)?(?![\w.]))");
/// Digits that are no value: 01:02.500, 20260314-0926, 3/8, 10.0.0.7.
const Pattern code(R"(\d\d:[0-5]\d\.\d{3,}(?= +\S))"
                   R"(|\d+(?:(?:[-/T]\d+)+(?:\.\d+)?|(?:\.\d+){2,}(?::\d+)?)(?![\w.]| *\*? *[ijI]))");
const Pattern sourceLine(R"([\w./\\-]+\.(?![xyri]:|re:|im:)(?:[a-zA-Z]\w{0,2}|java|swift):\d+(?::\d+)?(?![\w.]))");
const Pattern word(R"([A-Za-z_\x80-\xff][\w\x80-\xff]*+(?:[-./@]\w+)*+)");
const Pattern level(R"((?i)(?:[tdiwev]|trace|debug|dbg|info?|notice|warn(?:ing)?|wrn|err(?:or)?|verbose)$)");
const Pattern notFinite("(?i)(?:nan|inf)[ij]?$");
const Pattern mark(R"(--?>|<-|=>|--|==|[^\s\w])");
/// What sets a number off from the values after it. The groups are a bracket, and what does so only for a large one.
const Pattern setsOff(R"( *([\])>])(?![,\])]|(?: *\[[^\]\s,]*\])+ *$)| *:(?!\d|\+ )|==| +[A-Za-z_]\w*\[)"
                      R"(|( +(?!(?i:re|im|nan|inf|na|[\da-f]+)\b)[A-Za-z_]\w| +\[))");
const Pattern indexAhead(R"((?:[ \t]*[\],;|.):][ \t]*|[ \t]+)(?:[A-Za-z_]\w*\[\d|\d+: ))");
const Pattern valueAhead(R"([\])]?(?::|,| -)?[ \t]+\(?[-+]?\.?\d)");
const Pattern wordAhead(R"( +[A-Za-z_]\w+ *\()");
const Pattern laterLabel(R"(.*?[A-Za-z]\w* *:)");
const Pattern leadsToValue(R"([ \t]*[(<]? *(?:(?!0x\w{8})[-+]?\.?\d|(?i:-?nan|-?inf)))");

struct Line {
    Cursor cursor;
    /// The margin, as far as it is certain.
    std::string_view margin;
    PieceKind kind = PieceKind::Mark;
    std::string_view piece;
    std::string_view previous;
    /// The word that the piece follows, at once or after one mark.
    std::string_view name;
    bool hasUnit = false;

    void advance() {
        if (kind == PieceKind::Word)
            name = piece;
        else if (kind != PieceKind::Mark || previous.data() != name.data())
            name = {};
        previous = piece;
        cursor.takeSpaces();
        Cursor afterValue = cursor;
        takeValue(afterValue, Context::Line);
        for (const auto& [pattern, next] : {std::pair(&stamp, PieceKind::Stamp),
                                            {&code, PieceKind::Code},
                                            {&number, PieceKind::Number},
                                            {&sourceLine, PieceKind::Source},
                                            {&word, PieceKind::Word},
                                            {&mark, PieceKind::Mark}}) {
            const Match text = (*pattern)(cursor.rest());
            // 1342-80.78j is a value, although it begins like a date.
            const bool inValue = next < PieceKind::Number && text[0].end() <= afterValue.rest().begin();
            if (!text || inValue)
                continue;
            cursor.skip(std::ssize(text[0]));
            kind = next;
            piece = text[next == PieceKind::Number ? 1 : 0];
            hasUnit = next == PieceKind::Number && text.has(2);
            return;
        }
        kind = PieceKind::End;
        piece = {};
    }
    bool isWhole() const { return !contains(piece, "."); }
    bool isAssigned() const { return previous == "=" || previous == ":" || previous == "=>"; }
    /// The bracket before it clings to a name.
    bool isSubscript() const {
        return (previous == "[" || previous == "(") && previous.data() > margin.data() &&
               isLetterOrDigit(previous.data()[-1]);
    }
    double value() const {
        Cursor digits(piece);
        return takeNumeral(digits).value_or(Numeral{}).value;
    }
};
using Lines = std::span<Line>;

/// What the pieces so far have shown of a group of lines.
struct Head {
    int pieces = 0;
    /// Part of the lines is known to be a logger's.
    bool stamped = false;
    bool inBrackets = false;
    /// A word has come since the last bracket.
    bool tagged = false;
    /// A number has been passed that may place the values.
    bool indexed = false;
    bool atMargin = true;
    PieceKind previous = PieceKind::End;
};

/// How a number changes from line to line.
struct Trend {
    bool constant = true;
    bool rises = true;
    bool repeats = false;
    std::size_t stepsOfOne = 0;

    explicit Trend(Lines lines) {
        for (std::size_t i = 1; i < lines.size() && (rises || !repeats); ++i) {
            const double step = lines[i].value() - lines[i - 1].value();
            constant = constant && step == 0;
            rises = rises && step >= 0;
            repeats = repeats || step == 0;
            stepsOfOne += step == 1 ? 1 : 0;
        }
    }
};

class MarginFinder {
public:
    /// Tags that differ between lines.
    std::vector<std::string_view> labels;

    void compare(Lines lines, Head head) {
        std::ranges::for_each(lines, &Line::advance);
        const auto differ = [](const Line& a, const Line& b) {
            return a.kind != b.kind || (a.kind == PieceKind::Mark && a.piece != b.piece);
        };
        for (auto first = lines.begin(); first != lines.end() && head.pieces < mostPieces;) {
            const auto last = std::adjacent_find(first, lines.end(), differ);
            const Lines group(first, last == lines.end() ? last : last + 1);
            if (Head next = head; passes(group, next, group.size() == lines.size()))
                compare(group, next);
            first += std::ssize(group);
        }
    }

private:
    /// False where the values, or their indices, may begin.
    bool passes(Lines lines, Head& head, bool shared) {
        const Head before = head;
        const PieceKind kind = head.previous = lines[0].kind;
        ++head.pieces;
        head.atMargin = false;
        if (kind == PieceKind::Number)
            return passesNumber(lines, head, before);
        if (kind == PieceKind::Mark)
            return passesMark(lines, head, before, shared);
        const bool inTitle =
            kind == PieceKind::Stamp && lines.size() == 1 && head.tagged && !head.inBrackets && !head.stamped;
        const bool inTag = lines[0].previous == "<" || (head.inBrackets && head.stamped);
        if (inTitle || (!inTag && notFinite(lines[0].piece)))
            return false;
        if (kind == PieceKind::Code &&
            !(lines.size() >= fewestLines && isOrdered(lines, std::less()) && haveValues(lines)))
            return false;
        const auto differs = [&](const Line& line) { return line.piece != lines[0].piece && !level(line.piece); };
        const bool isPlace = kind == PieceKind::Source;
        const bool counts = isPlace && lines.size() >= fewestLines && isOrdered(lines, std::less_equal());
        const bool isTag = kind == PieceKind::Word || (isPlace && !counts);
        if (isTag && ((isPlace && lines.size() == 1) || std::ranges::any_of(lines, differs)))
            std::ranges::transform(lines, std::back_inserter(labels), &Line::piece);
        head.tagged = true;
        const std::string_view text = lines[0].piece;
        const bool isLevel = text.size() > 2 && level(text) && (head.inBrackets || text[1] < 'a');
        if (isLevel && before.atMargin && head.stamped)
            extend(lines, head);
        head.stamped = head.stamped || isLevel;
        if (kind != PieceKind::Word && kind != PieceKind::End)
            extendOverStamp(lines, head);
        return kind != PieceKind::End;
    }

    bool passesNumber(Lines lines, Head& head, const Head& before) {
        const Line& first = lines[0];
        if (!head.indexed && isRedundant(lines))
            return extendOverStamp(lines, head);
        head.indexed = head.indexed || first.isSubscript();
        if (!isSetOff(lines, before)) { // Only a tag further on can show that this is no value.
            if (!first.isWhole() || first.isAssigned())
                return false;
            return head.pieces == 1 ? Trend(lines).rises : (head.stamped || head.inBrackets) && Trend(lines).constant;
        }
        const bool named = before.previous == PieceKind::Word && !first.hasUnit;
        if (!haveValues(lines) || (named && meaningOf(first.previous).role == Role::Indices))
            return false;
        const Trend trend(lines);
        const bool inTag = named && head.inBrackets && first.isWhole(); // [rank 0]
        if (!inTag && !isStamp(lines, trend, head))
            return first.isWhole() && (trend.constant || (trend.rises && !head.stamped && head.pieces <= 2));
        if (inTag && !trend.constant && (trend.repeats || !trend.rises))
            for (const Line& line : lines)
                labels.emplace_back(line.previous.begin(), line.piece.end());
        head.indexed = before.indexed;
        return extendOverStamp(lines, head);
    }

    /// A steady number before the line's own index, or one that belongs to a word, as in "pid=42 1.5".
    static bool isRedundant(Lines lines) {
        const Line& first = lines[0];
        const bool beforeIndex = !first.isSubscript() && indexAhead(first.cursor.rest());
        if (lines.size() < fewestLines || (first.name.empty() && (first.isAssigned() || !beforeIndex)))
            return false;
        const Role role = meaningOf(first.name).role;
        if (role != Role::Value && role != Role::Coordinate && role != Role::Indices)
            return false;
        const Trend trend(lines);
        if (beforeIndex) // The slower index of a grid repeats, from 0 or 1.
            return trend.constant || (trend.rises && (!trend.repeats || first.value() > 1));
        const bool clings = first.piece.begin() - first.name.end() == 1 && !isSpace(*first.name.end());
        const bool setOff = clings || (first.previous == first.name && first.cursor.peek() == ',');
        const auto varies = [&](const Line& line) { return line.cursor.rest() != first.cursor.rest(); };
        if (!setOff || !valueAhead(first.cursor.rest()) || std::ranges::none_of(lines, varies))
            return false;
        if (trend.constant)
            return first.isWhole() && (first.value() > 0 || first.isSubscript());
        return trend.rises && role != Role::Indices && !first.isSubscript() &&
               lines.back().value() < 1.25 * first.value();
    }

    /// Whether no piece precedes the one above it, in the order of numbers that may have any marks in them.
    template <typename Precedes>
    static bool isOrdered(Lines lines, Precedes precedes) {
        const auto falls = [&](const Line& above, const Line& line) {
            return precedes(std::pair(line.piece.size(), line.piece), std::pair(above.piece.size(), above.piece));
        };
        return std::ranges::adjacent_find(lines, falls) == lines.end();
    }

    static bool isSetOff(Lines lines, const Head& before) {
        const Line& line = lines[0];
        if (line.hasUnit)
            return true;
        const Match after = setsOff(line.cursor.rest());
        const bool listed = line.previous == "," || (before.inBrackets && before.previous == PieceKind::Number);
        const bool endsTag = before.inBrackets && after[1] == "]" && valueAhead(line.cursor.rest());
        if (!after || (line.isAssigned() && !endsTag) || listed)
            return false;
        if (after.has(2))
            return line.value() >= leastStamp && (lines.size() >= fewestLines || before.inBrackets);
        return before.inBrackets || !after.has(1) || line.cursor.peek() == '>';
    }

    /// Whether a number that is set off is a clock or a constant, and not an index.
    static bool isStamp(Lines lines, const Trend& trend, const Head& head) {
        const Line& first = lines[0];
        const bool many = lines.size() >= fewestLines;
        if (first.hasUnit)
            return trend.rises || head.inBrackets;
        if (!first.isWhole())
            return (first.previous == "[" && first.cursor.peek() == ']') || (many && trend.rises);
        const bool large = first.value() >= leastStamp;
        if (trend.constant && first.isSubscript()) // A process or a line: fft[1234], fft.c(88).
            return (large && (many || head.stamped)) || (many && first.previous == "(" && first.value() > 1);
        if (trend.constant)
            return many || large;
        const bool counts = 3 * trend.stepsOfOne >= lines.size() && !trend.repeats;
        return trend.rises && !counts && !first.isSubscript() &&
               (first.value() > 1 || (first.previous == "(" && trend.stepsOfOne == 0));
    }

    static bool passesMark(Lines lines, Head& head, const Head& before, bool shared) {
        const Line& first = lines[0];
        const std::string_view text = first.piece;
        const bool many = lines.size() >= fewestLines;
        if (isOneOf(text[0], "[(<") && text != "<-") {
            head.inBrackets = true;
            head.tagged = false;
            return !before.inBrackets;
        }
        if (head.inBrackets && isOneOf(text[0], "])>")) {
            head.inBrackets = false;
            head.tagged = head.tagged || (many && wordAhead(first.cursor.rest())); // block (0,0) thread (3,0)
            head.stamped = head.stamped || (head.tagged && many && haveValues(lines));
            if (before.atMargin || (head.tagged && head.stamped))
                extend(lines, head);
            head.tagged = false;
            return true;
        }
        const bool afterWord = before.previous == PieceKind::Word;
        const bool maySign = isSign(text.back()) && text.size() == 1 && !shared && leadsToValue(first.cursor.rest());
        const bool separates = isOneOf(text[0], "-+|<>*=") && text != "=" && text != "=>" &&
                               isOneOf(first.cursor.peek(), " \t\n") && !maySign;
        if (text == ":" && afterWord && head.stamped && lines.size() > 1)
            extend(lines, head, isLabel(first));
        else if (isOneOf(text[0], ":|") && before.atMargin && head.pieces > 1)
            extend(lines, head);
        else if (separates && (afterWord || (before.atMargin && text != "|")) && (many || head.stamped))
            extend(lines, head);
        return head.pieces > 1 || many || !isOneOf(text[0], "#%/!"); // A comment.
    }

    /// Whether the word before a colon names the value after it, as opposed to the program that printed the line.
    static bool isLabel(const Line& line) {
        const std::string_view rest = line.cursor.rest();
        return leadsToValue(rest) && (meaningOf(line.previous).role != Role::Value || laterLabel(rest));
    }

    static bool haveValues(Lines lines) {
        return std::ranges::any_of(lines,
                                   [](const Line& line) { return std::ranges::any_of(line.cursor.rest(), isDigit); });
    }

    static bool extendOverStamp(Lines lines, Head& head) {
        head.stamped = true;
        extend(lines, head);
        return true;
    }

    /// The margin reaches past the present piece, or up to the word before it.
    static void extend(Lines lines, Head& head, bool keepWord = false) {
        if (!head.stamped && !haveValues(lines))
            return;
        for (Line& line : lines)
            line.margin = {line.margin.data(), keepWord ? line.previous.data() : line.cursor.rest().data()};
        head.atMargin = true;
    }
};

/// Gives the first margin that held a number.
std::string blankMarginsOf(std::vector<Line>& lines, std::string& text) {
    MarginFinder finder;
    finder.compare(lines, {});
    const auto writable = [&](std::string_view part) {
        return std::span(text).subspan(part.data() - text.data(), part.size());
    };
    const std::vector<std::string> labels(finder.labels.begin(), finder.labels.end());
    std::string example;
    for (const Line& line : lines) {
        if (example.empty() && std::ranges::any_of(line.margin, isDigit))
            example = excerpt(line.margin);
        // A spreadsheet's columns keep their places.
        std::ranges::replace_if(
            writable(line.margin), [](char c) { return !isOneOf(c, ",;\t"); }, ' ');
    }
    for (std::size_t i = 0; i < labels.size(); ++i)
        if (finder.labels[i].starts_with(' '))
            std::ranges::transform(labels[i], writable(finder.labels[i]).begin(),
                                   [](char c) { return isLetterOrDigit(c) ? c : '_'; });
    lines.clear();
    return example;
}

} // namespace

void uncoverComments(std::string& text) {
    std::vector<std::string_view> marks;
    bool quotesArray = false;
    bool afterRow = false;
    for (Cursor cursor(text); !cursor.atEnd() || !marks.empty(); cursor.skip()) {
        const std::string_view line = cursor.takeRestOfLine();
        if (const Match parts = comment(line)) {
            marks.push_back(parts[1]);
            quotesArray = quotesArray || holdsArray(parts[2]);
            continue;
        }
        const bool isRow = static_cast<bool>(beginsRow(line));
        if (quotesArray && !afterRow && !isRow)
            for (const std::string_view found : marks)
                text.replace(found.data() - text.data(), found.size(), found.size(), ' ');
        marks.clear();
        quotesArray = false;
        afterRow = isRow;
    }
}

void blankMargins(std::string& text, Notes& notes) {
    std::vector<Line> lines;
    std::string example;
    for (Cursor cursor(text); !cursor.atEnd();) {
        const std::string_view line = cursor.takeRestOfLine();
        cursor.skip();
        const bool command = isCommand(line);
        if (!command && !trimmed(line).empty())
            lines.push_back({Cursor(line), line.substr(0, 0)});
        if (command || cursor.atEnd() || std::min(lines.size(), cursor.rest().size()) >= mostLinesAtOnce)
            if (std::string found = blankMarginsOf(lines, text); example.empty())
                example = std::move(found);
    }
    if (!example.empty())
        notes.push_back(
            {fmt::format("What begins a line like '{}' was read as a log's prefix, not as values.", example)});
}

} // namespace ffti::textio
