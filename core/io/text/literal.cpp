#include "core/io/text/literal.h"

#include "core/io/text/arithmetic.h"
#include "core/io/text/flat_list.h"
#include "core/io/text/labels.h"

#include <utility>

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

/// Each axis may have a wrapper's parentheses around its brackets.
constexpr int maxDepth = 2 * maxRank + 4;

const Pattern leadingAxis(R"(\d,)");

Token nextAcrossLines(Tokenizer& tokens) {
    for (;;) {
        const Token token = tokens.next(Context::Literal);
        if (token.kind == Kind::LineEnd)
            tokens.skipMargin();
        else if (token.kind != Kind::Comment)
            return token;
    }
}

bool isCalled(const Token& word, const Tokenizer& tokens) {
    return word.kind == Kind::Word && isOneOf(tokens.cursor().peek(), "([{") && isWrapper(word.text);
}

char closerOf(char open) {
    return open == '(' ? ')' : open == '[' ? ']' : '}';
}

/// What has been read between one pair of brackets: values or lists, never both.
struct Group {
    char open = 0;
    Index line = 0;
    FlatList values;
    Index lists = 0;
    Extent listExtent;
    std::optional<Index> gapAmongLists;
    /// The 3 of MATLAB's cat(3, ...) or Julia's cat(...; dims=3).
    Index pageAxis = 0;
};

class LiteralReader {
public:
    LiteralReader(Tokenizer& tokens, Allowance& allowance) : tokens_(tokens), allowance_(allowance) {
        block_.line = tokens.line();
    }

    Block read(char open, std::string_view function) {
        function_ = function;
        Extent extent = readGroup(open, 1, 0);
        block_.shape = std::move(extent.shape);
        block_.gaps = std::move(extent.gaps);
        // C and its debuggers have no other way to write a complex value. Two of them look more like a matrix.
        block_.partsLast = (innermost_ == '{' || indexed_) && std::ssize(block_.cells) > 4;
        if (extent.pagesFirst)
            movePagesLast(block_);
        if (looseLine_ > 0 && !std::ranges::all_of(block_.cells, &Cell::isComplex))
            throw Error("line {}: '{}' may be one value or two; put commas between the values, and spaces on both "
                        "sides of an inner sign",
                        looseLine_, excerpt(looseText_));
        return std::move(block_);
    }

private:
    Extent readGroup(char open, int depth, int axesAbove) {
        if (depth > maxDepth)
            throw tooManyAxes(tokens_.line());
        Group group{open, tokens_.line(), FlatList(tokens_.cursor())};
        const std::string_view function = std::exchange(function_, {});
        if (const Match axis = function == "cat" ? tokens_.take(leadingAxis) : Match())
            group.pageAxis = integersIn(axis[0])[0];
        for (Kind previous = Kind::Open;;) {
            const Token token = tokens_.next(Context::Literal);
            if (token.kind == Kind::Close && token.text[0] == closerOf(open))
                break;
            if (token.kind == Kind::Word && open == '(' && group.lists > 0 && !isCalled(token, tokens_)) {
                readArguments(token, group);
                break;
            }
            if (token.kind == Kind::Open)
                addList(group, readGroup(token.text[0], depth + 1, axesAbove + (open == '(' ? 0 : 1)));
            else
                addToken(group, token, previous);
            previous = token.kind == Kind::Comment ? previous : token.kind;
        }
        if (function == "cat" ? group.pageAxis < 3 || group.lists == 0
                              : open == '(' && group.lists > 1 && isComplexType(function))
            throw notCarriedOut(group.line, function);
        return extentOf(group, axesAbove > 0);
    }

    void addToken(Group& group, const Token& token, Kind previous) {
        switch (token.kind) {
        case Kind::Value:
            addValue(group, token);
            break;
        case Kind::Subscript:
            indexed_ = true;
            checkIndex(group, token);
            break;
        case Kind::Repeats:
        case Kind::More:
            addCounted(group, token);
            break;
        case Kind::Semicolon:
            group.values.addSemicolon(tokens_.line(), previous == Kind::Semicolon);
            break;
        case Kind::Ellipsis:
            addEllipsis(group);
            break;
        case Kind::LineEnd:
            group.values.addLineEnd(tokens_.line() - 1, tokens_.cursor(),
                                    previous == Kind::Comma || previous == Kind::Ellipsis);
            // Python's second prompt. NumPy indents its own ellipsis.
            if (!tokens_.skipMargin() && tokens_.cursor().rest().starts_with("... ") && previous == Kind::Comma)
                tokens_.next(Context::Literal);
            break;
        case Kind::Comma:
        case Kind::Comment:
            break;
        case Kind::End:
            throw unclosed(group);
        case Kind::Close:
            throw Error("line {}: '{}' doesn't match the '{}' of line {}", tokens_.line(), token.text, group.open,
                        group.line);
        default:
            addWord(token);
        }
    }

    void addEllipsis(Group& group) {
        // MATLAB takes whatever follows on the line for a comment.
        if (const Token next = tokens_.peek(Context::Literal); next.kind == Kind::Word && !isWrapper(next.text))
            tokens_.skipToLineEnd();
        if (group.lists > 0)
            group.gapAmongLists = group.lists;
        else
            group.values.addEllipsis(tokens_.line(), tokens_.peek(Context::Literal));
    }

    void addWord(const Token& token) {
        if (!isCalled(token, tokens_))
            throw notANumber(tokens_.line(), token.text);
        function_ = token.text;
        if (block_.declaredType.empty())
            block_.declaredType = typeNamedIn(token.text);
    }

    /// The "[3] =" before a value says nothing new, unless values were skipped.
    void checkIndex(const Group& group, const Token& index) {
        if (integersIn(index.text) != std::vector{group.lists + group.values.count()})
            throw Error("line {}: the index '{}' doesn't follow from the values before it; print them all",
                        tokens_.line(), excerpt(index.text));
        tokens_.next(Context::Literal);
    }

    /// Repeats of the last value or list, or as many that are missing.
    void addCounted(Group& group, const Token& token) {
        const bool repeats = token.kind == Kind::Repeats;
        const Index count = integersIn(token.text)[0] - (repeats ? 1 : 0);
        if (count < 0 || group.lists + group.values.count() == 0)
            throw notANumber(tokens_.line(), token.text);
        const Index size = group.lists > 0 ? elementCount(group.listExtent.shape) : 1;
        allowance_.spend({count, size}, 0, tokens_.line());
        for (Index i = 0; i < count * size; ++i)
            append(block_.cells, repeats ? Cell(block_.cells.end()[-size]) : Cell{});
        if (group.lists > 0)
            group.lists += count;
        else
            group.values.addValues(count, 0);
    }

    void addValue(Group& group, const Token& token) {
        const Index before = std::ssize(block_.cells);
        if (tokens_.cursor().peek() != ':')
            append(block_.cells, token.value.cell);
        else if (!takeRange(tokens_, token, block_.cells, allowance_))
            return checkIndex(group, token);
        if (group.lists > 0)
            throw mixed();
        group.values.addValues(std::ssize(block_.cells) - before, token.value.unit);
        innermost_ = group.open;
        block_.pairs = block_.pairs || token.value.pair;
        if (token.value.looseSign && looseLine_ == 0) {
            looseLine_ = tokens_.line();
            looseText_ = token.text;
        }
    }

    void addList(Group& group, Extent extent) {
        if (group.values.count() > 0)
            throw mixed();
        if (group.lists++ == 0)
            group.listExtent = std::move(extent);
        else if (extent.shape != group.listExtent.shape || extent.gaps != group.listExtent.gaps)
            throw Error("line {}: row {} has {} values, but the rows before it have {}; make them equal",
                        tokens_.line(), group.lists, formatShape(extent.shape), formatShape(group.listExtent.shape));
    }

    /// dtype=float32, shape=(40, 30), device='cuda:0' and the like, with the closing parenthesis.
    void readArguments(const Token& first, Group& group) {
        const auto rest = tokens_.takeUntilClose();
        if (!rest)
            throw unclosed(group);
        const std::string_view arguments(first.text.data(), rest->data() + rest->size());
        if (static const Pattern axis(R"(dims ?= ?\d$)"); axis(arguments))
            group.pageAxis = integersIn(arguments)[0];
        if (std::string type = typeNamedIn(arguments); !type.empty())
            block_.declaredType = std::move(type);
        static const Pattern shape(R"((?s).*?(?:shape|size)=\(((?:\d+,? *+){1,8}+)\))");
        if (const Match lengths = shape(arguments))
            block_.declaredShape = integersIn(lengths[1]);
    }

    Extent extentOf(Group& group, bool nested) {
        if (group.lists == 0 && group.values.count() == 0)
            throw Error("line {}: the array has an empty list", tokens_.line());
        if (group.lists == 0)
            return group.values.extent(nested || group.open != '[', tokens_.cursor().peek() == ';', block_.notes);
        Extent extent = std::move(group.listExtent);
        const bool pages = group.pageAxis > 0;
        if (group.open == '(' && group.lists == 1 && !pages)
            return extent;
        if (extent.shape.size() > 2 &&
            (extent.pagesFirst != pages || (pages && rankOf(extent.shape) >= group.pageAxis)))
            throw Error("line {}: arrays of several pages can't be joined like this; paste the result", group.line);
        const Index added = std::max<Index>(1, group.pageAxis - rankOf(extent.shape));
        extent.shape.insert(extent.shape.begin(), added, 1);
        extent.shape[0] = group.lists;
        extent.pagesFirst = group.pageAxis > 2;
        if (rankOf(extent.shape) > maxRank + 1) // One more may hold the parts.
            throw tooManyAxes(group.line);
        for (Gap& gap : extent.gaps)
            gap.axis += static_cast<int>(added);
        if (group.gapAmongLists && !pages)
            extent.gaps.insert(extent.gaps.begin(), {0, *group.gapAmongLists});
        return extent;
    }

    Error mixed() const {
        return Error("line {}: the array has values and lists side by side; check its brackets", tokens_.line());
    }
    static Error unclosed(const Group& group) {
        return Error("line {}: the '{}' is never closed, so the text may be truncated; copy the rest or close it",
                     group.line, group.open);
    }

    Tokenizer& tokens_;
    Allowance& allowance_;
    Block block_;
    char innermost_ = 0;
    bool indexed_ = false;
    /// The wrapper that the next bracket belongs to.
    std::string_view function_;
    Index looseLine_ = 0;
    std::string_view looseText_;
};

} // namespace

bool opensLiteral(Tokenizer tokens, const Token& open) {
    // A list that begins with a call or a constant is refused, where an aside would lose them.
    static const Pattern computed(R"(\s*-?(?:[\w.]++\([^\]\n]*?\)|pi\b)[^\]\n:=]*?[ ,;]-?\.?\d)");
    for (int depth = 1; depth <= maxDepth;) {
        if (open.text == "[" && computed(tokens.cursor().rest().substr(0, 200)))
            return true;
        const Token token = nextAcrossLines(tokens);
        if (token.kind == Kind::Open) {
            ++depth;
        } else if (token.kind == Kind::Subscript) {
            return true;
        } else if (token.kind == Kind::Value) {
            const bool colon = tokens.cursor().peek() == ':';
            const Token second = tokens.next(Context::Literal);
            if (isOneOf(token.text[0], "ij") && token.value.unit) // x[i], (i, j) and (im), but not [i, 2].
                return std::ranges::any_of(
                    second.kind == Kind::Comma ? tokens.next(Context::Literal).text : second.text, isDigit);
            return (second.kind != Kind::Assign || colon) && (second.kind != Kind::Word || depth > 1);
        } else if (!isCalled(token, tokens)) {
            return token.kind == Kind::Garbled && tokens.next(Context::Literal).kind == Kind::Comma && open.text != "(";
        }
    }
    throw tooManyAxes(tokens.line());
}

Block readLiteral(Tokenizer& tokens, const Token& open, std::string_view wrapper, Allowance& allowance) {
    return LiteralReader(tokens, allowance).read(open.text[0], wrapper);
}

} // namespace ffti::textio
