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
                   R"(|\d+(?:(?:[-/T]\d+)+(?:\.\d+)?|(?:\.\d+){2,}(?::\d+)?)(?![\w.]|(?:,\d+)? *\*? *[ijI]))");
const Pattern sourceLine(R"([\w./\\-]+\.(?:(?![xyri]:|re:|im:)(?:[a-zA-Z]\w{0,2}|java|swift):\d+(?::\d+)?(?![\w.]))"
                         R"(|(?:cc|cpp)\(\d+\)))");
const Pattern word(R"([A-Za-z_\x80-\xff][\w\x80-\xff]*+(?:[-./@]\w+)*+)");
const Pattern level(R"((?i)(?:[tdiwev]|trace|debug|dbg|info?|notice|warn(?:ing)?|wrn|err(?:or)?|verbose)$)");
const Pattern notFinite("(?i)(?:nan|inf)[ij]?$");
const Pattern mark(R"(--?>|<-|=>|--|==|[^\s\w])");
/// What closes a number off from the values after it. The group is a bracket.
const Pattern closer(R"( *([\])>])(?![,\])]|(?: *\[[^\]\s,]*\])+ *$)| *:(?!\d|\+ )|==)");
const Pattern tagAhead(R"( +(?!(?i:re|im|vs|nan|inf|na|[\da-f]+)\b)[A-Za-z_]\w| +\[)");
/// The groups are the index in X[3], [3] or 3:, and a word that leads up to more.
const Pattern messageAhead(R"([\])]?(?:[ \t]*[,;|.:][ \t]*|[ \t]+(?:- )?)["']?)"
                           R"((?:([A-Za-z_]\w*\[\d|\[ *\d+\] +\S|\d+: )|([A-Za-z_]\w*)["']?[ \t]*[ =:,][^\n\d]*\d))");
const Pattern valueAhead(R"([\])]?(?::|,| -)?[ \t]+\(?[-+]?\.?\d)");
const Pattern fractionAhead(R"((?:,| \|) +\(?[-+]?\d+\.\d)");
const Pattern wordAhead(R"( +[A-Za-z_]\w+ *\()");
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
    PieceKind kind = PieceKind::Mark;
    std::string_view piece;
    std::string_view previous;
    /// The word that the piece follows, at once or after marks.
    std::string_view name;
    bool hasUnit = false;

    void advance() {
        if (kind != PieceKind::Mark)
            name = kind == PieceKind::Word ? piece : "";
        previous = piece;
        cursor.takeSpaces();
        for (const auto& [pattern, next] : {std::pair(&stamp, PieceKind::Stamp),
                                            {&code, PieceKind::Code},
                                            {&number, PieceKind::Number},
                                            {&sourceLine, PieceKind::Source},
                                            {&word, PieceKind::Word},
                                            {&mark, PieceKind::Mark}}) {
            const Match text = (*pattern)(cursor.rest());
            if (!text || (next < PieceKind::Number && beginsValue(text[0])))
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
    /// 1342-80.78j is a value, although it begins like a date.
    bool beginsValue(std::string_view text) const {
        Cursor ahead = cursor;
        return takeValue(ahead, Context::Line) && ahead.since(cursor).size() >= text.size();
    }
    bool isWhole() const { return !contains(piece, "."); }
    bool isAssigned() const { return previous == "=" || previous == ":" || previous == "=>"; }
    /// The bracket before it clings to a name.
    bool isSubscript() const {
        return (previous == "[" || previous == "(") && previous.data() > margin.data() &&
               isLetterOrDigit(previous.data()[-1]);
    }
    double value() const { return numberIn(piece); }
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
        for (std::size_t i = 1; i < lines.size() && rises; ++i) {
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
        if (isLevel(lines[0].piece, head.inBrackets)) {
            if (before.atMargin && head.stamped)
                extend(lines, head);
            head.stamped = true;
        }
        if (kind != PieceKind::Word && kind != PieceKind::End)
            extendOverStamp(lines, head);
        return kind != PieceKind::End;
    }

    bool passesNumber(Lines lines, Head& head, const Head& before) {
        const Line& first = lines[0];
        const Role role = meaningOf(first.name).role;
        const bool namesValue = role != Role::Value && role != Role::Coordinate && role != Role::Indices;
        if (!haveValues(lines) || (head.indexed && first.previous == "[" && first.previous.data()[-1] == ']'))
            return false;
        const Trend trend(lines);
        const bool closed = isClosed(first, before);
        const bool inTag = closed && head.inBrackets && before.previous == PieceKind::Word; // [rank 0]
        if ((inTag || (head.inBrackets && isProcess(lines, role))) && first.isWhole() && !first.hasUnit &&
            role != Role::Indices) {
            if (!trend.constant && (trend.repeats || !trend.rises))
                for (const Line& line : lines)
                    labels.emplace_back((line.name.empty() ? line.previous : line.name).begin(), line.piece.end());
            return extendOverStamp(lines, head);
        }
        if (first.hasUnit && (trend.rises || head.inBrackets))
            return extendOverStamp(lines, head);
        if (!trend.rises)
            return false;
        const bool many = lines.size() >= fewestLines;
        if (many && !namesValue && !head.indexed && precedesMessage(lines, trend, role))
            return extendOverStamp(lines, head);
        const bool namedIndex = role == Role::Indices && before.previous == PieceKind::Word;
        if ((closed || precedesTag(lines, trend, before)) && !namedIndex && isStamp(lines, trend, head))
            return extendOverStamp(lines, head);
        // Only a tag further on can show that this is no value.
        head.indexed = head.indexed || first.isSubscript();
        if (role == Role::Coordinate || namesValue || !first.isWhole())
            return many && role == Role::Coordinate;
        if (!trend.constant)
            return !head.stamped && head.pieces <= (closed ? 2 : 1);
        if (closed || many)
            return true;
        return !first.isAssigned() && (head.stamped || head.inBrackets || head.pieces == 1);
    }

    /// Large numbers that end a bracket, and come back in turns: [4711] or (pid=4711).
    static bool isProcess(Lines lines, Role role) {
        const Line& first = lines[0];
        if (role != Role::Value || first.isSubscript() || !isOneOf(first.previous[0], "[(="))
            return false;
        const auto isLarge = [](const Line& line) {
            return line.value() >= leastStamp && isOneOf(line.cursor.peek(), "])");
        };
        return std::ranges::all_of(lines, isLarge) && !Trend(lines).rises &&
               std::ranges::count(lines, first.piece, &Line::piece) > 1;
    }

    /// A clock that begins a line, or a thread in a log's prefix, needs no more than a word after it.
    static bool precedesTag(Lines lines, const Trend& trend, const Head& before) {
        const Line& first = lines[0];
        if (first.value() < leastStamp || first.isAssigned() || first.previous == ",")
            return false;
        const bool isClock = before.pieces == 0 && !trend.constant;
        const bool inPrefix = lines.size() >= fewestLines && (isClock || before.stamped);
        return (inPrefix || before.inBrackets) && tagAhead(first.cursor.rest());
    }

    /// Whether a number that never falls is followed by what begins a message: an index, a real part or a level.
    static bool precedesMessage(Lines lines, const Trend& trend, Role role) {
        const Line& first = lines[0];
        const Match next = messageAhead(first.cursor.rest());
        if (next.has(1) && !first.isSubscript()) // The slower index of a grid repeats, from 0 or 1.
            return trend.constant || !trend.repeats || first.value() > 1;
        const bool isFixed = trend.constant && first.isWhole() && first.value() > 0;
        const bool isClock = role == Role::Coordinate || (first.name.empty() && trend.stepsOfOne == 0);
        const Role nextRole = meaningOf(next[2]).role;
        if (nextRole == Role::Indices || nextRole == Role::Real || isLevel(next[2], false))
            return role != Role::Indices && (isFixed || (isClock && !trend.constant && first.value() != 0));
        const bool clings = !first.name.empty() && first.piece.begin() - first.name.end() == 1 &&
                            !isSpace(*first.name.end()); // pid=42 1.5
        const bool setOff =
            isFixed && role == Role::Value && first.previous == first.name && fractionAhead(first.cursor.rest());
        const auto varies = [&](const Line& line) { return line.cursor.rest() != first.cursor.rest(); };
        if (setOff && !first.name.empty()) // frame 7, 1.5
            return std::ranges::any_of(lines, varies);
        return clings && (isFixed || isClock) && valueAhead(first.cursor.rest()) && std::ranges::any_of(lines, varies);
    }

    /// Whether no piece precedes the one above it, in the order of numbers that may have any marks in them.
    template <typename Precedes>
    static bool isOrdered(Lines lines, Precedes precedes) {
        const auto falls = [&](const Line& above, const Line& line) {
            return precedes(std::pair(line.piece.size(), line.piece), std::pair(above.piece.size(), above.piece));
        };
        return std::ranges::adjacent_find(lines, falls) == lines.end();
    }

    static bool isClosed(const Line& line, const Head& before) {
        const Match after = closer(line.cursor.rest());
        const bool listed = line.previous == "," || (before.inBrackets && before.previous == PieceKind::Number);
        if (!after || listed || line.isAssigned())
            return false;
        return before.inBrackets || !after.has(1) || line.cursor.peek() == '>';
    }

    /// Whether a number that is set off is a clock or a constant, and not an index.
    static bool isStamp(Lines lines, const Trend& trend, const Head& head) {
        const Line& first = lines[0];
        const bool many = lines.size() >= fewestLines;
        if (!first.isWhole())
            return many || (first.previous == "[" && first.cursor.peek() == ']');
        const bool large = first.value() >= leastStamp;
        if (trend.constant && first.isSubscript()) // A process or a line: fft[1234], fft.c(88).
            return (large && (many || head.stamped)) || (many && first.previous == "(" && first.value() > 1);
        if (trend.constant)
            return many || large;
        const bool counts = 3 * trend.stepsOfOne >= lines.size() && !trend.repeats;
        if (counts || first.isSubscript())
            return false;
        return first.value() > 1 || (first.previous == "(" && trend.stepsOfOne == 0);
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
        const bool endsMargin = isOneOf(text[0], ":|") && before.atMargin && head.pieces > 1;
        const bool endsTag = separates && (afterWord || (before.atMargin && text != "|"));
        if (text == ":" && afterWord && head.stamped && lines.size() > 1)
            extend(lines, head, isLabel(first));
        else if (endsMargin || (endsTag && (many || head.stamped)))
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
    const std::vector<std::string> labels(finder.labels.begin(), finder.labels.end());
    std::string example;
    for (const Line& line : lines) {
        if (example.empty() && std::ranges::any_of(line.margin, isDigit))
            example = excerpt(line.margin);
        // A spreadsheet's columns keep their places.
        std::ranges::replace_if(
            writable(text, line.margin), [](char c) { return !isOneOf(c, ",;\t"); }, ' ');
    }
    for (std::size_t i = 0; i < labels.size(); ++i)
        if (finder.labels[i].starts_with(' '))
            std::ranges::transform(labels[i], writable(text, finder.labels[i]).begin(),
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
                std::ranges::fill(writable(text, found), ' ');
        marks.clear();
        quotesArray = false;
        afterRow = isRow;
    }
}

void blankQuotedCharacters(std::string& text) {
    // A digit must have its own code before it, or it could be a value.
    static const Pattern quoted(R"((?|.\d( '(?:\\\d{3}|\\?\D)')|(?:4[89]|5[0-7])( '\d'))(?=[,}\t]| <|$))");
    for (std::size_t at = text.find(" '", 2); at != std::string::npos; at = text.find(" '", at + 1))
        if (const Match byte = quoted(std::string_view(text).substr(at - 2)))
            std::ranges::fill(writable(text, byte[1]), ' ');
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
