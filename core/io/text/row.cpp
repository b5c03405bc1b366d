#include "core/io/text/row.h"

#include "core/io/text/literal.h"

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

constexpr std::size_t longestLabel = 80;
constexpr std::size_t maxFields = 4096;

const Pattern unitName("(?i)(?:(k?hz)|db|deg|rad)$");
/// Words before a list are no note, which would hide it.
const Pattern listAhead(R"([^\[{]{0,200}+[\[{]+(?:\s*$|(?:\D{0,40}+\d[\d.]*+){3}))");
/// Alone on a line it could be an index and its value too. The group is arithmetic on its end.
const Pattern wholeRange(R"((?!.*\b0\d)[^\s=:]+(?::[^\s=:]+){1,2}( [-+*/] \d+)?[ \t]*(?:[;%#].*)?$)");
const Pattern restOfClock(R"(:[0-5]\d:[0-5]\d(?:\.\d+)?\b)");
const Pattern slice(R"( ?\[\d*:\d*\])");
/// After the 1 of "0: 1.5  1: 2.5".
const Pattern endOfKey(R"(["' \t]*[:=](?!>))");
const Pattern damagedNumber(R"([-+.]*\d\S*$)");

/// Gathers the values of a line under the words before them, and hands on rows and literals.
class LineReader {
public:
    LineReader(Tokenizer& tokens, Row& row, RowSink& sink, Allowance& allowance)
        : tokens_(tokens), row_(row), sink_(sink), allowance_(allowance) {}

    void read() {
        row_.restart(tokens_.line(), tokens_.cursor().restOfLine());
        for (;;) {
            if ((previous_.kind == Kind::Assign || previous_.kind == Kind::End) && !factor_)
                factor_ = takeFactor(tokens_);
            const Token token = tokens_.next(Context::Line);
            if (token.endsLine())
                break;
            add(token);
            previous_ = token;
        }
        if (row_.note.empty() && std::ranges::any_of(next_.label, isLetterOrDigit))
            row_.note = next_.rest;
        if (hasValues())
            sink_.addRow(row_);
        else if (row_.width() > 1 && !row_.isLabelled() && !std::ranges::all_of(row_.cells, &Cell::isWhole))
            throw notANumber(row_.line, row_.text); // Values were taken for keys, and would be lost.
        else if (!found_)
            sink_.addHeading(row_.text, row_.line);
    }

private:
    void add(const Token& token) {
        switch (token.kind) {
        case Kind::Value:
            return addValue(token);
        case Kind::Word:
            tokens_.take(slice);
            return addWord(token);
        case Kind::Wrapper:
            return addWord(token);
        case Kind::Subscript:
            return addSubscript(token);
        case Kind::Assign:
            return addAssign(token);
        case Kind::Open:
            return opensLiteral(tokens_, token) ? addLiteral(token) : addAside(token);
        case Kind::Close:
            if (token.text == ")" && row_.width() == 1 && previous_.kind == Kind::Value &&
                !contains(upTo(token.text), "("))
                addAssign(token); // "3) 1.5"
            return;
        case Kind::Comma:
        case Kind::Semicolon:
            return addSeparator(token);
        case Kind::Ellipsis:
            if (row_.gap && *row_.gap != row_.width())
                throw secondEllipsis(row_.line);
            if (hasValues() && next_.label.empty())
                row_.gap = row_.width();
            return;
        case Kind::Garbled:
            return addGarbled(token);
        case Kind::Count:
            throw Error("line {}: '{}' is read only inside a list's brackets; copy them too", row_.line, token.text);
        case Kind::Comment:
            if (hasValues() && !token.text.starts_with("/*"))
                row_.note = token.text;
            else if (token.text.starts_with("<-") && !next_.label.empty()) // R's assignment.
                endAsCommand();
            return;
        default:
            return addSymbol(token);
        }
    }

    bool hasValues() const { return !row_.fields.empty() && !row_.fields.back().key; }
    bool hasKey() const { return !row_.fields.empty() && row_.fields.front().key; }
    bool hasOnlyInteger() const { return row_.width() == 1 && row_.cells[0].isWhole(); }
    std::string_view upTo(std::string_view part) const { return {row_.text.begin(), part.begin()}; }
    std::string_view from(std::string_view part) const {
        return {std::min(part.begin(), row_.text.end()), row_.text.end()};
    }

    /// Whether the row has values beyond what may be its index.
    bool hasData() const {
        if (!hasValues())
            return false;
        const Field& last = row_.fields.back();
        const Role role = last.count > 1 ? Role::Value : meaningOf(last.label).role;
        return role != Role::Coordinate && (role != Role::Indices || !row_.cells.back().isWhole());
    }

    /// Whether the words since the last value are those before the first, as in "x = {{k = 0, v = 1.5}, {k = 1".
    bool beginsRecord() const {
        if (next_.label.empty() || !firstLabel_.ends_with(next_.label))
            return false;
        return next_.label == firstLabel_ || contains(upTo(previous_.text), "}");
    }

    /// If the words since the last value are a note, leaves them out with the rest of the line.
    bool skipsNote() {
        if (next_.label.empty() || next_.assigned || !hasData() || beginsRecord() || listAhead(next_.rest))
            return false;
        const Field& last = row_.fields.back();
        const Role role = meaningOf(next_.label).role;
        if ((!last.label.empty() && !last.assigned) || role == Role::Real || role == Role::Imaginary ||
            next_.label == "vs")
            return false;
        startNote({});
        return true;
    }

    /// It begins with the words since the last value, if there are any.
    void startNote(std::string_view start) {
        row_.note = next_.label.empty() ? from(start) : next_.rest;
        tokens_.skipToLineEnd();
    }

    void addWord(const Token& token) {
        if (const Match name = previous_.kind == Kind::Value && hasValues() ? unitName(token.text) : Match()) {
            if (row_.fields.back().count == 1 && row_.fields.back().label.empty() && name.has(1))
                row_.fields.back().label = "Hz";
            return;
        }
        if (next_.rest.empty())
            next_.rest = from(token.text);
        if (next_.label.size() < longestLabel)
            next_.label.append(next_.label.empty() || token.text[0] == '.' ? "" : " ")
                .append(token.text.substr(0, longestLabel));
    }

    /// A word that turns out to wrap a value or a list is no part of its label.
    std::string_view takeWrapper() {
        if (previous_.kind != Kind::Wrapper)
            return {};
        next_.label = trimmed(std::string_view(next_.label).substr(0, next_.label.rfind(previous_.text)));
        return previous_.text;
    }

    void addSymbol(const Token& token) {
        const Kind next = token.text == "*" ? tokens_.peek(Context::Line).kind : Kind::Symbol;
        if (row_.width() == 1 && row_.cells[0].re.notation == Notation::Scientific &&
            (next == Kind::LineEnd || next == Kind::End))
            throw Error("line {}: a scale is read only on a line of its own; remove what stands before it", row_.line);
        if (hasData() && !isOneOf(token.text[0], "*>."))
            addWord(token);
        else if (next == Kind::Value && hasData())
            startNote(token.text);
    }

    void addValue(const Token& token) {
        if (tokens_.cursor().peek() == ':' && addRange(token))
            return;
        if (tokens_.cursor().peek() == ':' && tokens_.take(restOfClock))
            return addWord(token);
        const std::string& label = next_.label;
        const Cell& cell = token.value.cell;
        if (factor_ || label == "/" || (token.value.pair && !label.empty() && otherPairName(label)))
            throw notANumber(row_.line, row_.text);
        if ((!hasOnlyInteger() || cell.isWhole()) && skipsNote()) // "0 value 1.5" has a label, and "28 row 33" a note.
            return;
        if (row_.fields.empty() && !label.empty() && !next_.assigned && damagedNumber(label))
            throw notANumber(row_.line, label);
        if (token.text[0] == '(' && maybeNegative(token.text) && label.empty() && !next_.assigned && !row_.isLabelled())
            throw unclearSign(row_.line, token.text);
        if (beginsRecord() && hasData()) {
            endRecord();
            next_.label = firstLabel_;
        } else if (hasKey() && hasValues() && cell.isWhole() && label.empty() && endOfKey(tokens_.cursor().rest())) {
            endRecord();
        } else if (row_.bracketed && hasValues() && label.empty() && row_.fields.back().label != "value") {
            next_.label = "value"; // The numbers beside a list are no part of it.
        }
        if (!hasValues())
            firstLabel_ = label;
        if (token.text[0] == '(')
            takeWrapper();
        for (; emptyFields_ > 0; --emptyFields_)
            addCell({});
        addCell(cell);
        row_.pairs = row_.pairs || token.value.pair;
    }

    bool addRange(const Token& first) {
        const bool alone = row_.line == 1 && trimmed(tokens_.cursor().rest(), " \t\n").size() < row_.text.size();
        const Match range =
            previous_.text == "=" || (alone && row_.fields.empty()) ? wholeRange(from(first.text)) : Match();
        if (!range)
            return false;
        Block block{.line = row_.line};
        if (range.has(1) || !takeRange(tokens_, first, block.cells, allowance_))
            throw notANumber(row_.line, from(first.text));
        block.shape = {std::ssize(block.cells)};
        addArray(std::move(block));
        return true;
    }

    void addCell(const Cell& cell) {
        if (row_.fields.size() == maxFields)
            throw Error("line {} has too many labels: the limit is {}", row_.line, maxFields);
        if (!hasValues() || !next_.label.empty())
            row_.fields.push_back(std::move(next_));
        next_ = {};
        ++row_.fields.back().count;
        row_.cells.push_back(cell);
    }

    void addSubscript(const Token& token) {
        if (hasData() && !hasKey() && tokens_.peek(Context::Line).kind != Kind::Assign)
            return startNote(token.text);
        if (hasData())
            endRecord();
        if (row_.fields.empty() || hasValues()) // The words so far name the value, not the subscript.
            row_.fields.push_back({.key = true, .rest = next_.rest});
        for (const Index subscript : integersIn(token.text)) {
            row_.cells.push_back(exactCell(static_cast<double>(subscript)));
            ++row_.fields.back().count;
        }
        next_.assigned = true;
    }

    /// After a word it makes a label, and after a number a key. An arrow may as well lead from one value to another.
    void addAssign(const Token& token) {
        next_.assigned = true;
        if (!next_.label.empty() || !hasValues() || sizeLabel(row_.fields.front().label))
            return;
        if (token.text.ends_with('>'))
            next_.label = "value";
        else if (!hasKey())
            for (Field& field : row_.fields)
                field.key = true;
    }

    void addSeparator(const Token& token) {
        if (!hasValues() || !next_.label.empty())
            return;
        const bool semicolon = token.kind == Kind::Semicolon;
        if (semicolon && !semicolons_ && row_.width() > 1 && !row_.isLabelled()) // 1 2; 3 4
            return endRecord();
        semicolons_ = semicolons_ || semicolon;
        emptyFields_ += previous_.kind == token.kind ? 1 : 0;
        row_.delimited = true;
    }

    void addGarbled(const Token& token) {
        if (skipsNote())
            return;
        const bool afterValue = hasValues() && next_.label.empty();
        const bool amongValues =
            afterValue && (row_.fields.back().label.empty() || (row_.fields.back().assigned && hasData()));
        if (amongValues || (hasKey() && next_.assigned))
            throw notANumber(row_.line, isSign(token.text.back()) ? row_.text : token.text);
        addWord(token);
    }

    /// A brace begins a record, and other brackets a note.
    void addAside(const Token& open) {
        if (factor_)
            throw notANumber(row_.line, from(factor_[0]));
        if (open.text != "{" && !skipsNote() && hasData() && next_.label.empty() && !hasOnlyInteger())
            startNote(open.text);
    }

    void addLiteral(const Token& open) {
        if (skipsNote())
            return;
        if (open.text == "(" && previous_.kind == Kind::Word && previous_.text.end() == open.text.begin())
            return endAsCommand();
        const std::string_view wrapper = takeWrapper();
        const std::string_view start = wrapper.empty() ? open.text : wrapper;
        Block block = readLiteral(tokens_, open, wrapper, allowance_);
        applyOperators(block, factor_, upTo(factor_ ? factor_[0] : start), tokens_);
        factor_ = {};
        block.remark = wrapper == "torch.Size";
        if (wrapper.empty() && belongsToRow(block))
            addList(block);
        else
            addArray(std::move(block));
    }

    /// A plain list on one line is part of the row, since a loop may print a matrix or a value that way.
    bool belongsToRow(const Block& list) const {
        if (list.shape.size() > 1 || !list.gaps.empty() || !list.notes.empty() || !list.declaredType.empty() ||
            tokens_.line() != row_.line)
            return false;
        if (row_.fields.empty())
            return next_.label.empty();
        // The numbers before it may only give its size: "length 4", "(4,)", or a 4 that can't be a row's index.
        const bool isCount = row_.line == 1 && hasOnlyInteger() && row_.cells[0].whole() == list.shape[0];
        return next_.label != "Out" && !isCount && !sizeLabel(row_.fields[0].label) && !previous_.text.ends_with(",)");
    }

    void addList(Block& list) {
        const bool amongPairs =
            (row_.bracketed && row_.pairs) || (next_.label.empty() && tokens_.peek(Context::Line).kind == Kind::Open);
        if (list.cells.size() == 2 && !anyComplex(list.cells) && amongPairs) { // {1, 2} {3, 4}
            pairNeighbours(list.cells);
            list.pairs = true;
        } else if (row_.bracketed && hasValues() && next_.label.empty()) {
            endRecord();
        }
        if (hasValues() && !row_.bracketed && next_.label.empty())
            next_.label = "list";
        for (const Cell& cell : list.cells)
            addCell(cell);
        row_.bracketed = true;
        row_.pairs = row_.pairs || list.pairs;
    }

    void addArray(Block block) {
        if (hasData())
            endRecord();
        const bool numbered = next_.label == "Out" && row_.width() == 1;
        block.label = numbered ? fmt::format("Out[{}]", row_.cells[0].whole()) : next_.label;
        sink_.addLiteral(std::move(block));
        found_ = true;
        row_.restart(tokens_.line(), row_.line == tokens_.line() ? row_.text : tokens_.cursor().restOfLine());
        next_ = {};
    }

    void endRecord() {
        sink_.addRow(row_);
        row_.restart(row_.line, row_.text);
        found_ = true;
        emptyFields_ = 0;
    }

    void endAsCommand() {
        if (hasData() && row_.fields[0].label.empty())
            return startNote(previous_.text);
        sink_.addCommand(row_.text, row_.line);
        row_.restart(row_.line, row_.text);
        found_ = true;
        tokens_.skipToLineEnd();
    }

    Tokenizer& tokens_;
    Row& row_;
    RowSink& sink_;
    Allowance& allowance_;
    Token previous_;
    /// It waits for its literal.
    Match factor_;
    /// The words since the last value, as the field that the next value would begin.
    Field next_;
    std::string firstLabel_;
    bool semicolons_ = false;
    Index emptyFields_ = 0;
    /// The sink has had something from this line.
    bool found_ = false;
};

} // namespace

void readLine(Tokenizer& tokens, Row& row, RowSink& sink, Allowance& allowance) {
    LineReader(tokens, row, sink, allowance).read();
}

} // namespace ffti::textio
