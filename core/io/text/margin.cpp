// A log's margin is found by comparing neighbouring lines from the left, piece by piece. It reaches as far as the last
// piece that can only be a logger's, and the marks after that one.

#include "core/io/text/labels.h"
#include "core/io/text/reading.h"
#include "core/io/text/tokenizer.h"

#include <utility>

namespace ffti::textio {
namespace {

/// Fewer lines than this may be alike by chance.
constexpr std::size_t fewestLines = 3;
/// A smaller number may well be an index or a value, where a larger one is a clock or a process.
constexpr double leastStamp = 100;
constexpr int mostPieces = 48;
constexpr std::size_t mostLinesAtOnce = 1 << 16;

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
    # a colour whose escape was lost
    | \[[\d;]+m(?!s)
)");
/// Digits that are no value: 01:02.500, 20260314-0926, 3/8, 10.0.0.7.
const Pattern code(R"(\d\d:[0-5]\d\.\d{3,}(?= +\S))"
                   R"(|\d+(?:(?:[-/T]\d+)+(?:\.\d+)?|(?:\.\d+){2,}(?::\d+)?)(?![\w.]|(?:,\d+)? *\*? *[ijI]))");
/// The groups are its digits and a unit of time.
const Pattern number(R"(([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)( ?(?:[mun]?s|sec)\b)?(?![\w.]))");
const Pattern sourceLine(R"([\w./\\-]+\.(?:(?![xyri]:|re:|im:)(?:[a-zA-Z]\w{0,2}|java|swift):\d+(?::\d+)?(?![\w.]))"
                         R"(|(?:cc|cpp)\(\d+\)))");
const Pattern word(R"([A-Za-z_\x80-\xff][\w\x80-\xff]*+(?:[-./@]\w+)*+)");
const Pattern mark(R"(--?>|<-|=>|--|==|[^\s\w])");

enum class Piece { Stamp, Code, Number, Source, Word, Mark, End };
const std::pair<const Pattern*, Piece> pieces[] = {
    {&stamp, Piece::Stamp},       {&code, Piece::Code}, {&number, Piece::Number},
    {&sourceLine, Piece::Source}, {&word, Piece::Word}, {&mark, Piece::Mark},
};

/// Such a line has no margin, which saves most of the work on a long text.
const Pattern onlyValues(R"([ \t]*-?\d+\.\d++(?:[-+]\d+\.\d+j|(?!\.)[-+\d.eij ,;\t]*+$))");
const Pattern level(R"((?i)(?:[tdiwev]|trace|debug|dbg|info?|notice|warn(?:ing)?|wrn|err(?:or)?|verbose)$)");
/// Thread-3 or sensors/fft/0, whose number would otherwise be read as a value.
const Pattern numberedTag(R"(.*[-/@]\d+$)");
const Pattern notFinite("(?i)(?:nan|inf)[ij]?$");
/// What closes a number off from the values after it. The group is a bracket.
const Pattern closer(R"( *([\])>])(?![,\])*]| [*+] [\[\d]|(?: *\[[^\]\s,]*\])+ *$)| *:(?!\d|\+ )|==)");
const Pattern tagAhead(R"( +(?!(?i:re|im|vs|nan|inf|na|[\da-f]+)\b)[A-Za-z_]\w| +\[)");
/// The groups are the index in X[3], [3] or 3:, and a word that leads up to more.
const Pattern messageAhead(R"([\])]?(?:[ \t]*[,;|.:][ \t]*|[ \t]+(?:- )?)["']?)"
                           R"((?:([A-Za-z_]\w*\[\d|\[ *\d+\] +\S|\d+: )|([A-Za-z_]\w*)["']?[ \t]*[ =:,][^\n\d]*\d))");
/// From the end of a name: its number, and then a value. So "pid=42 1.5", or "frame 7, 1.5".
const Pattern namedBeforeValue(R"([^\s\w][\d.]+[\])]?(?::|,| -)?[ \t]+\(?[-+]?\.?\d| +\d+(?:,| \|) +\(?[-+]?\d+\.\d)");
const Pattern separator(R"((?:--?>|<-|--|==|[-+|>*])(?!\S))");
const Pattern positionAhead(R"( +[A-Za-z_]\w+ *\()");
const Pattern laterLabel(R"(.*?[A-Za-z]\w* *:)");
const Pattern leadsToValue(R"([ \t]*[(<]? *(?:(?!0x\w{8})[-+]?\.?\d|(?i:-?nan|-?inf)))");

/// A bare "error" or "E" may as well be a label.
bool isLevel(std::string_view text, bool inBrackets) {
    return text.size() > 2 && level(text) && (inBrackets || text[1] < 'a');
}

struct Line {
    Cursor cursor;
    /// The margin, as far as it is certain.
    std::string_view margin;
    Piece kind = Piece::Mark;
    std::string_view piece;
    std::string_view previous;
    /// The word that the piece follows, at once or after marks.
    std::string_view name;
    bool hasUnit = false;

    void advance() {
        if (kind != Piece::Mark)
            name = kind == Piece::Word ? piece : "";
        previous = std::exchange(piece, {});
        kind = Piece::End;
        cursor.takeSpaces();
        for (const auto& [pattern, next] : pieces) {
            const Match text = (*pattern)(cursor.rest());
            if (!text || (next < Piece::Number && beginsValue(text[0])))
                continue;
            cursor.skip(std::ssize(text[0]));
            kind = next;
            piece = text[next == Piece::Number ? 1 : 0];
            hasUnit = text.has(2);
            return;
        }
    }
    /// 1342-80.78j is a value, although it begins like a date.
    bool beginsValue(std::string_view text) const {
        Cursor ahead = cursor;
        return takeValue(ahead, Context::Line) && ahead.since(cursor).size() >= text.size();
    }
    bool is(std::string_view marks) const { return piece.size() == 1 && isOneOf(piece[0], marks); }
    bool follows(std::string_view marks) const { return previous.size() == 1 && isOneOf(previous[0], marks); }
    /// The bracket before it clings to a name.
    bool isSubscript() const { return follows("[(") && previous.begin() == name.end(); }
    bool followsWord() const { return !name.empty() && previous == name; }
    bool isWhole() const { return !contains(piece, "."); }
    double value() const { return numberIn(piece); }
};
using Lines = std::span<Line>;

/// What the pieces so far have shown of a group of lines.
struct Head {
    int pieces = 0;
    /// Part of the lines is known to be a logger's.
    bool stamped = false;
    /// A subscript has been passed, which may place the values.
    bool indexed = false;
    /// The margin reaches up to the present piece.
    bool atMargin = true;
    bool inBrackets = false;
    /// The brackets hold a word.
    bool tagged = false;
};

/// What a piece is to the margin.
enum class Verdict {
    Stamp, ///< Only a logger prints it.
    Joins, ///< It belongs to the margin before it.
    Hint,  ///< It shows that there is a logger, but may itself be a label.
    Open,  ///< Only a stamp further on can show that it is no part of the message.
    Data,  ///< The values, or their indices, may begin here.
};

/// How a number changes from line to line.
struct Trend {
    bool constant = true;
    bool rises = true;
    bool repeats = false;
    std::size_t stepsOfOne = 0;

    explicit Trend(Lines lines) {
        for (std::size_t i = 1; i < lines.size() && rises; ++i) {
            const double step = lines[i].value() - lines[i - 1].value();
            constant = constant && step == 0;
            rises = rises && step >= 0;
            repeats = repeats || step == 0;
            stepsOfOne += step == 1 ? 1 : 0;
        }
    }
};

bool haveValues(Lines lines) {
    return std::ranges::any_of(lines,
                               [](const Line& line) { return std::ranges::any_of(line.cursor.rest(), isDigit); });
}

bool areNumberedTags(Lines lines) {
    const auto isOne = [](const Line& line) { return numberedTag(line.piece) && !contains(line.piece, "."); };
    return lines.size() >= fewestLines && std::ranges::all_of(lines, isOne) && haveValues(lines);
}

/// Whether no piece precedes the one above it, in the order of numbers that may have any marks in them.
bool isOrdered(Lines lines, const auto& precedes) {
    const auto falls = [&](const Line& above, const Line& line) {
        return precedes(std::pair(line.piece.size(), line.piece), std::pair(above.piece.size(), above.piece));
    };
    return lines.size() >= fewestLines && std::ranges::adjacent_find(lines, falls) == lines.end();
}

/// Whether a number that never falls is a logger's. It must be constant or rise like a clock, and something must set it
/// off from the values: a closing mark, a tag, or what begins a message, which is an index, a real part or a level.
bool isStamp(Lines lines, const Trend& trend, const Head& head, bool closed) {
    const Line& first = lines[0];
    const std::string_view rest = first.cursor.rest();
    const Role role = meaningOf(first.name).role;
    const double start = first.value();
    const bool many = lines.size() >= fewestLines;
    const bool large = start >= leastStamp;
    if (first.isSubscript() && first.isWhole()) // A process or a line: fft[1234], fft.c(88).
        return closed && trend.constant && (large ? many || head.stamped : many && first.follows("(") && start > 1);
    const bool mayLead =
        many && !head.indexed && (role == Role::Value || role == Role::Coordinate || role == Role::Indices);
    const Match message = mayLead ? messageAhead(rest) : Match();
    if (message.has(1)) // The slower index of a grid repeats, from 0 or 1.
        return trend.constant || !trend.repeats || start > 1;
    if (role == Role::Indices && first.followsWord())
        return false;
    // A clock that begins a line, or a thread in a log's prefix, needs no more than a word after it.
    const bool inPrefix = many && large && (head.stamped || (head.pieces == 0 && !trend.constant));
    if (closed || (inPrefix && !first.follows(",=:") && tagAhead(rest))) {
        // A clock may tick by one now and then, and always after a level: I (310).
        const bool mostlyOne =
            large ? trend.stepsOfOne + 1 == lines.size() && !level(first.name) : 3 * trend.stepsOfOne >= lines.size();
        const bool counts = mostlyOne && !trend.repeats;
        if (!first.isWhole())
            return many || first.follows("[");
        return trend.constant ? many || large : !counts && (start > 1 || (first.follows("(") && trend.stepsOfOne == 0));
    }
    const bool isClock = role == Role::Coordinate || (first.name.empty() && trend.stepsOfOne == 0);
    const Role next = meaningOf(message[2]).role;
    if (!mayLead || !(trend.constant ? first.isWhole() && start > 0 : isClock))
        return false;
    if (next == Role::Indices || next == Role::Real || isLevel(message[2], false))
        return start != 0 && role != Role::Indices;
    const auto varies = [&](const Line& line) { return line.cursor.rest() != rest; };
    return !first.name.empty() && namedBeforeValue({first.name.end(), rest.end()}) &&
           std::ranges::any_of(lines, varies);
}

class MarginFinder {
public:
    /// Tags that differ between lines, and so stay as labels.
    std::vector<std::string_view> labels;

    /// Moves each line on by a piece, and goes on with each run of lines whose pieces are of one kind.
    void compare(Lines lines, const Head& head) {
        std::ranges::for_each(lines, &Line::advance);
        const auto differ = [](const Line& a, const Line& b) {
            return a.kind != b.kind || (a.kind == Piece::Mark && a.piece != b.piece);
        };
        for (auto first = lines.begin(); first != lines.end() && head.pieces < mostPieces;) {
            const auto last = std::adjacent_find(first, lines.end(), differ);
            const Lines group(first, last == lines.end() ? last : last + 1);
            first += std::ssize(group);
            const Verdict verdict = judge(group, head, group.size() == lines.size());
            Head next{head.pieces + 1, head.stamped || verdict == Verdict::Stamp || verdict == Verdict::Hint};
            next.atMargin = verdict <= Verdict::Joins && (next.stamped || haveValues(group));
            next.indexed = head.indexed || (!next.atMargin && group[0].kind == Piece::Number && group[0].isSubscript());
            next.inBrackets = group[0].is("[(<") || (head.inBrackets && !group[0].is("])>"));
            next.tagged = head.inBrackets && (head.tagged || group[0].kind == Piece::Word);
            if (next.atMargin)
                for (Line& line : group)
                    line.margin = {line.margin.begin(), line.cursor.rest().begin()};
            if (verdict != Verdict::Data)
                compare(group, next);
        }
    }

private:
    /// `shared`: no line that was compared with these has another kind of piece here.
    Verdict judge(Lines lines, const Head& head, bool shared) {
        const Line& first = lines[0];
        switch (first.kind) {
        case Piece::Stamp:
            if (lines.size() == 1 && !head.stamped && !head.inBrackets && !first.name.empty())
                return Verdict::Data; // It belongs to a title.
            return Verdict::Stamp;
        case Piece::Code:
            return isOrdered(lines, std::less()) && haveValues(lines) ? Verdict::Stamp : Verdict::Data;
        case Piece::Number:
            return judgeNumber(lines, head);
        case Piece::Source:
            if (lines.size() == 1 || !isOrdered(lines, std::less_equal()))
                keepAsLabels(lines, lines.size() == 1);
            return Verdict::Stamp;
        case Piece::Word:
            if (notFinite(first.piece) && !first.follows("<") && !(head.inBrackets && head.stamped))
                return Verdict::Data;
            keepAsLabels(lines, false);
            if (isLevel(first.piece, head.inBrackets))
                return head.atMargin && head.stamped ? Verdict::Stamp : Verdict::Hint;
            return areNumberedTags(lines) ? Verdict::Stamp : Verdict::Open;
        case Piece::Mark:
            return judgeMark(lines, head, shared);
        default:
            return Verdict::Data;
        }
    }

    void keepAsLabels(Lines lines, bool always) {
        const auto differs = [&](const Line& line) { return line.piece != lines[0].piece && !level(line.piece); };
        if (always || std::ranges::any_of(lines, differs))
            std::ranges::transform(lines, std::back_inserter(labels), &Line::piece);
    }

    Verdict judgeNumber(Lines lines, const Head& head) {
        const Line& first = lines[0];
        if (!haveValues(lines) || (head.indexed && first.follows("[") && first.previous.data()[-1] == ']'))
            return Verdict::Data;
        const Trend trend(lines);
        const Role role = meaningOf(first.name).role;
        const Match close = closer(first.cursor.rest());
        const bool listed =
            first.follows(",") || (head.inBrackets && first.name.empty() && isDigit(first.previous.back()));
        const bool closed =
            close && !listed && !first.follows("=:") && (head.inBrackets || !close.has(1) || close[1] == ">");
        // [rank 0], or large numbers that come back in turns: [4711], (pid=4711).
        const bool isProcess = role == Role::Value && first.value() >= leastStamp && close.has(1) && !listed &&
                               !trend.rises && !first.isSubscript() &&
                               std::ranges::count(lines, first.piece, &Line::piece) > 1;
        const bool isTag = (closed && first.followsWord() && role != Role::Indices) || isProcess;
        if (head.inBrackets && isTag && first.isWhole() && !first.hasUnit) {
            if (!trend.constant && (trend.repeats || !trend.rises))
                for (const Line& line : lines)
                    labels.emplace_back((line.name.empty() ? line.previous : line.name).begin(), line.piece.end());
            return Verdict::Stamp;
        }
        if (first.hasUnit ? trend.rises || head.inBrackets : trend.rises && isStamp(lines, trend, head, closed))
            return Verdict::Stamp;
        // A constant, a named clock or the number of the line may stand before a stamp.
        const bool many = lines.size() >= fewestLines;
        bool passes = closed || many || (!first.follows("=:") && (head.stamped || head.inBrackets || head.pieces == 0));
        if ((role != Role::Value && role != Role::Indices) || !first.isWhole())
            passes = many && role == Role::Coordinate;
        else if (!trend.constant)
            passes = !head.stamped && head.pieces <= (closed ? 1 : 0);
        return passes && trend.rises ? Verdict::Open : Verdict::Data;
    }

    static Verdict judgeMark(Lines lines, const Head& head, bool shared) {
        const Line& first = lines[0];
        const std::string_view rest = first.cursor.rest();
        const bool many = lines.size() >= fewestLines;
        if (first.is("[(<"))
            return head.inBrackets ? Verdict::Data : Verdict::Open;
        if (first.is("])>") && head.inBrackets) { // [main], or block (0,0) thread (3,0)
            const bool endsTag = head.tagged || (many && positionAhead(rest));
            if (endsTag && (head.stamped || (many && haveValues(lines))))
                return Verdict::Stamp;
            return head.atMargin ? Verdict::Joins : Verdict::Open;
        }
        if (first.is(":") && first.followsWord() && head.stamped && lines.size() > 1) {
            // The word may name the value after it, as opposed to the program that printed the line.
            const bool isLabel = leadsToValue(rest) && (meaningOf(first.name).role != Role::Value || laterLabel(rest));
            for (Line& line : lines)
                line.margin = {line.margin.begin(), line.name.begin()};
            return isLabel ? Verdict::Open : Verdict::Joins;
        }
        const bool maySign = first.is("+-") && !shared && leadsToValue(rest);
        const bool separates = separator({first.piece.begin(), rest.end()}) && !maySign && (many || head.stamped);
        if (head.atMargin && first.is(":|"))
            return head.pieces > 0 ? Verdict::Joins : Verdict::Open;
        if (separates && (head.atMargin || first.followsWord()))
            return Verdict::Joins;
        return head.pieces == 0 && !many && first.is("#%/!") ? Verdict::Data : Verdict::Open; // A comment.
    }
};

/// Sets `example` to the first margin that holds a number.
void blankMarginsOf(Lines lines, Reading& reading, std::string& example) {
    MarginFinder finder;
    finder.compare(lines, {});
    const std::vector<std::string> labels(finder.labels.begin(), finder.labels.end());
    for (const Line& line : lines) {
        if (example.empty() && std::ranges::any_of(line.margin, isDigit))
            example = excerpt(line.margin);
        for (char& c : reading.writable(line.margin))
            c = isOneOf(c, ",;\t") ? c : ' '; // A spreadsheet's columns keep their places.
    }
    for (std::size_t i = 0; i < labels.size(); ++i)
        if (finder.labels[i].starts_with(' '))
            std::ranges::transform(labels[i], reading.writable(finder.labels[i]).begin(),
                                   [](char c) { return isLetterOrDigit(c) ? c : '_'; });
}

} // namespace

void blankMargins(Reading& reading) {
    std::vector<Line> lines;
    std::string example;
    for (Cursor cursor(reading.text); !cursor.atEnd();) {
        const std::string_view line = cursor.takeLine();
        const bool hasNone = onlyValues(line) || Tokenizer(line).skipPrompt();
        if (!hasNone && !trimmed(line).empty())
            lines.push_back({Cursor(line), line.substr(0, 0)});
        if (hasNone || cursor.atEnd() || std::min(lines.size(), cursor.rest().size()) >= mostLinesAtOnce) {
            blankMarginsOf(lines, reading, example);
            lines.clear();
        }
    }
    if (!example.empty())
        reading.notes.add("What begins a line like '{}' was read as a log's prefix, not as values.", example);
}

} // namespace ffti::textio
