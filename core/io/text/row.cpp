#include "core/io/text/row.h"

#include "core/io/text/literal.h"

#include <utility>

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

constexpr std::size_t longestLabel = 80;
constexpr std::size_t maxFields = 4096;

/// MATLAB's ' and .' after a literal. Other arithmetic would change the values unseen.
void applyOperators(Block& block, Cursor after, bool quoted, Index line) {
    const bool plain = after.take(".'");
    if (plain || (!quoted && after.take('\''))) {
        if (block.shape.size() == 2)
            transpose(block, {1, 0});
        if (!plain)
            for (Cell& cell : block.cells)
                cell.value = std::conj(cell.value);
        if (!plain && anyComplex(block.cells))
            block.notes.emplace_back("The ' after the array conjugates it, as in MATLAB. To keep the signs, write .'");
    }
    after.takeSpaces();
    const bool comment = after.rest().starts_with("//") || after.rest().starts_with("/*") || after.take("**");
    if (!comment && (isOneOf(after.peek(), "*/^+") || (after.peek() == '.' && !isOneOf(after.peek(1), " \n."))))
        throw Error("line {}: '{}' after the array is not carried out; paste its result instead", line,
                    excerpt(after.takeRestOfLine()));
}

class LineReader {
public:
    LineReader(Tokenizer& tokens, Row& row, RowSink& sink) : tokens_(tokens), row_(row), sink_(sink) {
        row.clear();
        row.line = tokens.line();
        row.text = tokens.restOfLine();
    }

    void read() {
        for (;;) {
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
            addAssign();
            return true;
        case Kind::Open:
            return addOpen(token);
        case Kind::Close:
            if (token.text == ")" && row_.width() == 1 && previous_.kind == Kind::Value && !enclosed_)
                addAssign(); // "3) 1.5"
            return true;
        case Kind::Comma:
        case Kind::Semicolon:
            addSeparator(token);
            return true;
        case Kind::Ellipsis:
            if (row_.gap && *row_.gap != row_.width())
                throw Error("line {}: a second ellipsis leaves the places of the values unknown; keep one", row_.line);
            if (hasValues() && label_.empty())
                row_.gap = row_.width();
            return true;
        case Kind::Garbled:
            return addGarbled(token);
        case Kind::Comment:
            return addComment(token);
        default:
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
        return last.count > 1 || last.label.empty() || !row_.cells.back().isWhole() ||
               meaningOf(last.label).role != Role::Index;
    }

    /// Whether the words since the last value are a note, which makes what follows them part of it too.
    bool inNote() const {
        if (label_.empty() || assigned_ || !hasData())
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
        if (previous_.kind == Kind::Value && token.text.size() <= 3 &&
            isAmong(lowered(token.text), "hz khz db deg rad")) {
            if (row_.fields.back().count == 1 && row_.fields.back().label.empty() && toLower(token.text.back()) == 'z')
                row_.fields.back().label = "Hz";
            return;
        }
        if (!labelStart_)
            labelStart_ = token.text.data();
        if (label_.size() < longestLabel)
            label_.append(label_.empty() || token.text[0] == '.' ? "" : " ").append(token.text.substr(0, longestLabel));
    }

    bool addValue(const Token& token) {
        const bool afterIndex = row_.width() == 1 && row_.cells[0].isWhole() && !token.value.cell.isWhole();
        if (inNote() && !afterIndex) // "0 value 1.5" has a label, and "28 row 33" a note.
            return startNote(labelStart_);
        if (garbledFirst_ && label_.find(' ') == std::string::npos && !assigned_)
            throw notANumber(row_.line, label_);
        if (label_.empty() && !row_.isLabelled() && !assigned_ && mayBeNegative(token.value, token.text))
            throw Error("line {}: '{}' may be negative or not; write it with a sign and no parentheses", row_.line,
                        excerpt(token.text));
        if (previous_.kind == Kind::Word && touches(token) && token.text[0] == '(' && isWrapper(previous_.text))
            dropLastWord();
        if (assigned_ && !label_.empty() && hasData() && label_ == row_.fields.front().label)
            endRecord();
        for (; emptyFields_ > 0; --emptyFields_)
            addCell({}, false);
        addCell(token.value.cell, false);
        row_.pairs = row_.pairs || token.value.pair;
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
        for (int i = 0; i < token.subscriptCount; ++i)
            addCell(wholeCell(token.subscripts[i]), true);
        label_ = label;
        assigned_ = true;
        return true;
    }

    /// After a word it makes a label, and after a number a key.
    void addAssign() {
        assigned_ = true;
        if (!label_.empty() || !hasValues())
            return;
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

    bool addOpen(const Token& open) {
        if (inNote())
            return startNote(labelStart_);
        const bool called = previous_.kind == Kind::Word && touches(open);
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
        const bool quoted = open.text.data() > row_.text.data() && *(open.text.data() - 1) == '\'';
        Block block = readLiteral(tokens_, open, wrapper);
        applyOperators(block, tokens_.cursor(), quoted, tokens_.line());
        if (block.declaredType.empty())
            block.declaredType = typeNamedIn(wrapper);
        addLiteral(std::move(block), wrapper.empty());
        return true;
    }

    /// A plain list on one line is part of the row, since a loop may print a matrix or a value that way.
    void addLiteral(Block block, bool bare) {
        const bool indexed = !row_.fields.empty() && label_ != "Out";
        if (bare && block.shape.size() == 1 && block.gaps.empty() && block.notes.empty() &&
            block.declaredType.empty() && tokens_.line() == row_.line && (indexed || label_.empty())) {
            if (block.cells.size() == 2 && !anyComplex(block.cells) &&
                ((row_.bracketed && row_.pairs) ||
                 (label_.empty() && tokens_.peek(Context::Line).kind == Kind::Open))) {
                block.cells = {paired(block.cells[0], block.cells[1])}; // {1, 2} {3, 4}
                block.pairs = true;
            } else if (row_.bracketed && hasValues() && !row_.isLabelled()) {
                endRecord();
            }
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
        const std::size_t space = label_.rfind(' ');
        label_.erase(space == std::string::npos ? 0 : space);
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
    Token previous_;
    /// The words since the last value, and where they began.
    std::string label_;
    const char* labelStart_ = nullptr;
    bool assigned_ = false;
    bool garbledFirst_ = false;
    bool enclosed_ = false;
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
    note = {};
    gap.reset();
    bracketed = delimited = pairs = false;
}

void readLine(Tokenizer& tokens, Row& row, RowSink& sink) {
    LineReader(tokens, row, sink).read();
}

} // namespace ffti::textio
