#include "core/io/text/row.h"

#include "core/io/text/arithmetic.h"
#include "core/io/text/literal.h"

#include <utility>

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
const Pattern wholeSlice(R"(\d*:\d*\])");
/// The rest of a pointer's type: float (*)[6].
const Pattern pointedLength(R"(\d+\](?:\[\d+\])*\))");
const Pattern declaration(R"(.{0,80}?\b(?:float\d?|double\d?|int|short|long|char|\w+_t|\w*[cC]omplex)>? +\w+\[\d)");
const Pattern rustRepetition(R"(.{0,80}?(?:vec!|\blet .{0,80}= *)\[.{1,80}; *\w+\])");

class LineReader {
public:
    LineReader(Tokenizer& tokens, Row& row, RowSink& sink, Allowance& allowance)
        : tokens_(tokens), row_(row), sink_(sink), allowance_(allowance) {
        row.clear();
        row.line = tokens.line();
        row.text = tokens.restOfLine();
        mayHaveFactor_ = contains(row.text, "[") || contains(row.text, "(");
    }

    void read() {
        for (;;) {
            if ((previous_.kind == Kind::Assign || previous_.kind == Kind::End) && mayHaveFactor_)
                readFactor();
            const Token token = tokens_.next(Context::Line);
            if (token.endsLine())
                break;
            if (!add(token)) {
                tokens_.skipLine();
                break;
            }
            previous_ = token;
        }
        if (labelStart_ && hasValues() && row_.note.empty() && std::ranges::any_of(label_, isLetterOrDigit))
            startNote(labelStart_);
        if (hasValues())
            sink_.addRow(row_);
        else if (!found_ && garbledFirst_ && label_.size() == trimmed(row_.text, " \t,;\"").size())
            sink_.addGarbled(row_.text, row_.line);
        else if (!found_)
            sink_.addHeading(row_.text);
    }

private:
    /// A factor counts only if a literal does follow it.
    void readFactor() {
        Tokenizer ahead = tokens_;
        const auto factor = takeFactor(ahead);
        if (!factor)
            return;
        const Tokenizer after = ahead;
        Token open = ahead.next(Context::Line);
        if (open.kind == Kind::Word)
            open = ahead.next(Context::Line);
        if (open.kind != Kind::Open || !opensLiteral(ahead, open))
            throw notANumber(row_.line, tokens_.restOfLine());
        factor_ = factor;
        beforeFactor_ = {row_.text.data(), tokens_.cursor().rest().data()};
        tokens_ = after;
    }

    /// False if the rest of the line is to be left out.
    bool add(const Token& token) {
        switch (token.kind) {
        case Kind::Value:
            return addValue(token);
        case Kind::Word:
            addWord(token);
            return true;
        case Kind::Subscript:
            return addSubscript(token);
        case Kind::Assign:
            addAssign(token);
            return true;
        case Kind::Open:
            return addOpen(token);
        case Kind::Close:
            ++closed_;
            if (token.text == ")" && row_.width() == 1 && previous_.kind == Kind::Value && !enclosed_)
                addAssign(token); // "3) 1.5"
            return true;
        case Kind::Comma:
        case Kind::Semicolon:
            addSeparator(token);
            return true;
        case Kind::Ellipsis:
            if (row_.gap && *row_.gap != row_.width())
                throw secondEllipsis(row_.line);
            if (hasValues() && label_.empty())
                row_.gap = row_.width();
            return true;
        case Kind::Garbled:
            return addGarbled(token);
        case Kind::Repeats:
        case Kind::More:
            throw Error("line {}: '{}' is read only inside a list's brackets; copy them too", row_.line, token.text);
        case Kind::Comment:
            return addComment(token);
        default:
            if (token.text == "*" && row_.width() == 1 && row_.cells[0].re.notation == Notation::Scientific &&
                tokens_.peek(Context::Line).endsLine())
                throw Error("line {}: a scale is read only on a line of its own; remove what stands before it",
                            row_.line);
            if (hasData() && !isOneOf(token.text[0], "*>."))
                addWord(token);
            else if (hasData() && token.text == "*" && tokens_.peek(Context::Line).kind == Kind::Value)
                return startNote(token.text.data());
            return true;
        }
    }

    bool hasValues() const { return !row_.fields.empty() && !row_.fields.back().key; }

    /// Whether the row has values beyond what may be its index.
    bool hasData() const {
        if (!hasValues())
            return false;
        const Field& last = row_.fields.back();
        if (last.count > 1 || last.label.empty())
            return true;
        const Role role = meaningOf(last.label).role;
        return role != Role::Coordinate && (role != Role::Indices || !row_.cells.back().isWhole());
    }

    /// Whether the words since the last value are those that the line began with, and so begin another record.
    bool repeatsLabel() const { return !label_.empty() && label_ == firstLabel_; }

    /// Whether the words since the last value are a note, which makes what follows them part of it too.
    bool inNote() const {
        if (label_.empty() || assigned_ || !hasData() || repeatsLabel() || listAhead(restFrom(labelStart_)))
            return false;
        const Field& last = row_.fields.back();
        if (!last.label.empty() && !last.assigned)
            return false;
        const Role role = meaningOf(label_).role;
        return role != Role::Real && role != Role::Imaginary && label_ != "vs";
    }

    std::string_view restFrom(const char* start) const {
        const char* end = row_.text.data() + row_.text.size();
        return start && start < end ? std::string_view(start, end) : std::string_view();
    }

    bool startNote(const char* start) {
        row_.note = restFrom(start);
        return false;
    }

    void addWord(const Token& token) {
        if (const Match name = previous_.kind == Kind::Value && hasValues() ? unitName(token.text) : Match()) {
            if (row_.fields.back().count == 1 && row_.fields.back().label.empty() && name.has(1))
                row_.fields.back().label = "Hz";
            return;
        }
        if (!labelStart_)
            labelStart_ = token.text.data();
        if (label_.size() < longestLabel)
            label_.append(label_.empty() || token.text[0] == '.' ? "" : " ").append(token.text.substr(0, longestLabel));
    }

    bool addValue(const Token& token) {
        if (tokens_.cursor().peek() == ':' && addRange(token))
            return true;
        if (tokens_.cursor().peek() == ':' && tokens_.take(restOfClock)) {
            addWord(token);
            return true;
        }
        const bool afterIndex = row_.width() == 1 && row_.cells[0].isWhole() && !token.value.cell.isWhole();
        if (inNote() && !afterIndex && label_ != "/") // "0 value 1.5" has a label, and "28 row 33" a note.
            return startNote(labelStart_);
        if (garbledFirst_ && label_.find(' ') == std::string::npos && !assigned_)
            throw notANumber(row_.line, label_);
        if (label_.empty() && !row_.isLabelled() && !assigned_ && mayBeNegative(token.value, token.text))
            throw unclearSign(row_.line, token.text);
        if (label_ == "/" || (token.value.pair && namesOtherPair(label_)))
            throw notANumber(row_.line, row_.text);
        if (repeatsLabel() && hasData())
            endRecord();
        if (std::exchange(afterList_, false) && label_.empty() && hasValues())
            label_ = "value";
        closed_ = 0;
        if (!hasValues())
            firstLabel_ = label_;
        if (previous_.kind == Kind::Word && touches(token) && token.text[0] == '(' && isWrapper(previous_.text))
            dropLastWord();
        for (; emptyFields_ > 0; --emptyFields_)
            addCell({}, false);
        addCell(token.value.cell, false);
        row_.pairs = row_.pairs || token.value.pair;
        return true;
    }

    bool addRange(const Token& first) {
        const bool alone = row_.line == 1 && trimmed(tokens_.cursor().rest(), " \t\n").size() < row_.text.size();
        if (previous_.text != "=" && !(alone && row_.fields.empty()))
            return false;
        const Match range = wholeRange(restFrom(first.text.data()));
        if (!range)
            return false;
        Block block{.line = row_.line};
        if (range.has(1) || !takeRange(tokens_, first, block.cells, allowance_))
            throw notANumber(row_.line, restFrom(first.text.data()));
        block.shape = {std::ssize(block.cells)};
        addLiteral(std::move(block), false);
        return true;
    }

    void addCell(const Cell& cell, bool key) {
        if (row_.fields.empty() || !label_.empty() || row_.fields.back().key != key) {
            if (row_.fields.size() == maxFields)
                throw Error("line {} has too many labels: the limit is {}", row_.line, maxFields);
            row_.fields.push_back({key ? "" : label_, 0, key, assigned_, restFrom(labelStart_)});
        }
        ++row_.fields.back().count;
        append(row_.cells, cell);
        if (!key)
            clearLabel();
    }

    bool addSubscript(const Token& token) {
        if (hasData()) {
            const Kind next = tokens_.peek(Context::Line).kind;
            if (next != Kind::Assign && !row_.fields.front().key)
                return startNote(labelStart_ ? labelStart_ : token.text.data());
            endRecord();
        }
        const std::string label = std::exchange(label_, {}); // It names the value, not the subscript.
        for (const Index subscript : integersIn(token.text))
            addCell(exactCell(static_cast<double>(subscript)), true);
        label_ = label;
        assigned_ = true;
        return true;
    }

    /// After a word it makes a label, and after a number a key. An arrow may as well lead from one value to another.
    void addAssign(const Token& token) {
        assigned_ = true;
        if (!label_.empty() || !hasValues() || namesSize(row_.fields.front().label))
            return;
        if (token.text.ends_with('>')) {
            label_ = "value";
            return;
        }
        const bool record = row_.fields.front().key && row_.cells.back().isWhole() && row_.fields.back().count > 1;
        if (record) { // "0: 1.5  1: 2.5"
            const Cell key = row_.cells.back();
            row_.cells.pop_back();
            --row_.fields.back().count;
            endRecord();
            addCell(key, true);
        } else if (!row_.fields.front().key) {
            for (Field& field : row_.fields)
                field.key = true;
        }
    }

    void addSeparator(const Token& token) {
        if (!hasValues() || !label_.empty())
            return;
        const bool semicolon = token.kind == Kind::Semicolon;
        if (semicolon && !semicolons_ && row_.width() > 1 && !row_.isLabelled()) { // 1 2; 3 4
            endRecord();
            return;
        }
        semicolons_ = semicolons_ || semicolon;
        emptyFields_ += previous_.kind == token.kind ? 1 : 0;
        row_.delimited = true;
    }

    bool addGarbled(const Token& token) {
        if (inNote())
            return startNote(labelStart_);
        const bool keyed = !row_.fields.empty() && row_.fields.front().key;
        const bool afterBare = hasValues() && label_.empty() && row_.fields.back().label.empty();
        if (afterBare || (keyed && assigned_) || (hasData() && row_.fields.back().assigned && label_.empty()))
            throw notANumber(row_.line, isSign(token.text.back()) ? row_.text : token.text);
        garbledFirst_ = garbledFirst_ || (label_.empty() && row_.fields.empty() && token.text[0] != '*');
        addWord(token);
        return true;
    }

    bool addComment(const Token& token) {
        if (token.text.starts_with("/*"))
            return true;
        if (hasValues())
            return startNote(token.text.data());
        if (token.text.starts_with("<-") && !label_.empty()) { // R's assignment.
            sink_.addCommand(row_.text, row_.line);
            found_ = true;
        }
        return false;
    }

    /// Each of {k = 0, v = 1.5}, {k = 1, v = 2.5} is a row, with whatever words stood before the first.
    void beginRecord() {
        if (!hasValues()) {
            recordLabel_ = label_;
        } else if (closed_ == 1 && recordLabel_ && recordLabel_->ends_with(label_)) {
            endRecord();
            clearLabel();
            label_ = *recordLabel_;
        }
    }

    bool addOpen(const Token& open) {
        if (open.text == "{" && !opensLiteral(tokens_, open))
            beginRecord();
        if (inNote())
            return startNote(labelStart_);
        const bool called = previous_.kind == Kind::Word && touches(open);
        const bool slice = called && !isWrapper(previous_.text) && open.text == "[" && wholeSlice(tokens_.restOfLine());
        const bool pointer = previous_.text == ")" && pointedLength(tokens_.cursor().rest());
        if ((slice || pointer) && tokens_.takeUntilClose())
            return true;
        if (!opensLiteral(tokens_, open)) {
            enclosed_ = true;
            const bool afterIndex = row_.width() == 1 && row_.cells[0].isWhole();
            return !hasData() || !label_.empty() || afterIndex || startNote(open.text.data());
        }
        if (called && open.text == "(" && !isWrapper(previous_.text)) {
            sink_.addCommand(row_.text, row_.line);
            found_ = true;
            row_.clear();
            return false;
        }
        const std::string_view wrapper = called && isWrapper(previous_.text) ? previous_.text : "";
        if (!wrapper.empty())
            dropLastWord();
        const std::string_view before(row_.text.data(), wrapper.empty() ? open.text.data() : wrapper.data());
        if (!found_ && rustRepetition(row_.text))
            throw notCarriedOut(row_.line, row_.text);
        Block block = readLiteral(tokens_, open, wrapper, allowance_);
        if (open.text == "{" && !row_.fields.empty() && !hasValues() && declaration(row_.text))
            requireDeclaredCount(block);
        applyOperators(block, factor_, factor_ ? beforeFactor_ : before, tokens_);
        factor_.reset();
        block.remark = wrapper == "torch.Size";
        if (block.declaredType.empty())
            block.declaredType = typeNamedIn(wrapper);
        addLiteral(std::move(block), wrapper.empty());
        return true;
    }

    /// C fills the rest of "float x[8] = {1, 5}" with zeros, but the paste may as well have been cut short.
    void requireDeclaredCount(const Block& list) const {
        double declared = 1;
        for (const Cell& length : row_.cells)
            declared *= length.value.real();
        const Index shown = elementCount(
            Shape(list.shape.begin(), list.shape.begin() + std::min(row_.width(), std::ssize(list.shape))));
        if (static_cast<double>(shown) < declared && list.gaps.empty())
            throw Error("line {}: the array is declared with {} values, but has {}; write them all", list.line,
                        declared, shown);
    }

    /// Whether the numbers before a list only give its size: "length 4", "(4,)", or a 4 that can't be a row's index.
    bool statesSize(const Block& list) const {
        const bool isCount = row_.width() == 1 && row_.cells[0].value == static_cast<double>(list.cells.size());
        return namesSize(row_.fields[0].label) || previous_.text.ends_with(",)") || (isCount && row_.line == 1);
    }

    /// A plain list on one line is part of the row, since a loop may print a matrix or a value that way.
    void addLiteral(Block block, bool bare) {
        const bool inRow = row_.fields.empty() ? label_.empty() : label_ != "Out" && !statesSize(block);
        const bool plain =
            block.shape.size() == 1 && block.gaps.empty() && block.notes.empty() && block.declaredType.empty();
        if (bare && plain && inRow && tokens_.line() == row_.line) {
            if (block.cells.size() == 2 && !anyComplex(block.cells) &&
                ((row_.bracketed && row_.pairs) ||
                 (label_.empty() && tokens_.peek(Context::Line).kind == Kind::Open))) {
                block.cells = {paired(block.cells[0], block.cells[1])}; // {1, 2} {3, 4}
                block.pairs = true;
            } else if (row_.bracketed && hasValues() && label_.empty()) {
                endRecord();
            }
            // The numbers beside a list are no part of it.
            if (hasValues() && !row_.bracketed && label_.empty())
                label_ = "list";
            afterList_ = true;
            const Index rest = std::ssize(block.cells) - 1;
            addCell(block.cells.front(), false);
            row_.cells.pop_back();
            moveToEnd(row_.cells, block.cells);
            row_.fields.back().count += rest;
            row_.bracketed = true;
            row_.pairs = row_.pairs || block.pairs;
            return;
        }
        if (hasData())
            endRecord();
        block.label = label_ == "Out" && row_.width() == 1 ? fmt::format("Out[{}]", row_.cells[0].whole()) : label_;
        sink_.addLiteral(std::move(block));
        found_ = true;
        row_.clear();
        if (std::exchange(row_.line, tokens_.line()) != tokens_.line())
            row_.text = tokens_.restOfLine();
        clearLabel();
    }

    bool touches(const Token& token) const {
        return previous_.text.data() + previous_.text.size() == token.text.data();
    }

    void dropLastWord() {
        const std::size_t start = label_.rfind(previous_.text);
        label_ = trimmed(std::string_view(label_).substr(0, start));
    }

    void clearLabel() {
        label_.clear();
        labelStart_ = nullptr;
        assigned_ = false;
        garbledFirst_ = false;
    }

    void endRecord() {
        sink_.addRow(row_);
        row_.clear();
        found_ = true;
        emptyFields_ = 0;
    }

    Tokenizer& tokens_;
    Row& row_;
    RowSink& sink_;
    Allowance& allowance_;
    Token previous_;
    bool mayHaveFactor_ = false;
    std::optional<Complex> factor_;
    std::string_view beforeFactor_;
    /// The words since the last value, and where they began.
    std::string label_;
    const char* labelStart_ = nullptr;
    std::string firstLabel_;
    bool assigned_ = false;
    bool garbledFirst_ = false;
    bool enclosed_ = false;
    bool afterList_ = false;
    /// The words before the brace of the line's first record, and the brackets closed since the last value.
    std::optional<std::string> recordLabel_;
    int closed_ = 0;
    bool semicolons_ = false;
    Index emptyFields_ = 0;
    /// The sink has had something from this line.
    bool found_ = false;
};

} // namespace

bool Row::isLabelled() const {
    return std::ranges::any_of(fields, [](const Field& field) { return !field.label.empty(); });
}

void Row::clear() {
    cells.clear();
    fields.clear();
    texts.clear();
    note = {};
    gap.reset();
    bracketed = delimited = pairs = false;
}

void readLine(Tokenizer& tokens, Row& row, RowSink& sink, Allowance& allowance) {
    LineReader(tokens, row, sink, allowance).read();
}

} // namespace ffti::textio
