#include "core/io/text/literal.h"

#include "core/io/text/flat_list.h"
#include "core/io/text/labels.h"

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

/// Each axis may have a wrapper's parentheses around its brackets.
constexpr int maxDepth = 2 * maxRank + 4;

const Pattern leadingAxis(R"(\d,)");
/// Up to the bracket that closes the present one.
const Pattern restOfCall(R"(((?:[^()\[\]{}]++|[(\[{](?1)[)\]}]?)*+))");
const Pattern axisArgument(R"(dims ?= ?\d$)");
const Pattern reshapingArgument(R"((?s).*?\b(?:nrow|ncol|dim) ?=)");
const Pattern shapeArgument(R"((?s).*?(?:shape|size)=\(((?:\d+,? *+){1,8}+)\))");

/// What has been read between one pair of brackets. Its items are all values, or all lists of one extent.
struct Group {
    char open = 0;
    Index line = 0;
    FlatList items;
    Extent item;
    /// The 3 of MATLAB's cat(3, ...) or Julia's cat(...; dims=3).
    Index pageAxis = 0;

    bool hasLists() const { return !item.shape.empty(); }
};

class LiteralReader {
public:
    LiteralReader(Tokenizer& tokens, Allowance& allowance) : tokens_(tokens), allowance_(allowance) {}

    Block read(char open, std::string_view wrapper) {
        const Extent extent = readGroup(open, wrapper, 1, false);
        block_.shape = extent.shape;
        block_.gaps = extent.gaps;
        // C and its debuggers have no other way to write a complex value. Two of them look more like a matrix.
        block_.partsLast = likeC_ && std::ssize(block_.cells) > 4;
        if (extent.pagesFirst)
            movePagesLast(block_);
        if (looseSign_ && !std::ranges::all_of(block_.cells, &Cell::isComplex))
            throw Error(*looseSign_);
        if (block_.declaredType.empty())
            block_.declaredType = typeNamedIn(wrapper);
        return std::move(block_);
    }

private:
    Extent readGroup(char open, std::string_view function, int depth, bool nested) {
        if (depth > maxDepth)
            throw tooManyAxes(tokens_.line());
        const Cursor start = tokens_.cursor();
        Group group{open, tokens_.line()};
        if (const Match axis = function == "cat" ? tokens_.take(leadingAxis) : Match())
            group.pageAxis = integersIn(axis[0])[0];
        for (Token previous;;) {
            const Token token = tokens_.next(Context::Literal);
            if (token.kind == Kind::Close && token.text[0] == closerOf(open))
                break;
            const std::string_view wrapper = previous.kind == Kind::Wrapper ? previous.text : "";
            if (token.kind == Kind::Open)
                addItems(group, 1, readGroup(token.text[0], wrapper, depth + 1, nested || open != '('));
            else if (token.kind == Kind::Word && open == '(' && group.hasLists())
                readArguments(token, group);
            else if (token.kind == Kind::Comment)
                continue;
            else
                addToken(group, token, previous.kind);
            previous = token;
        }
        if (group.items.count == 0)
            throw Error("line {}: the array has an empty list", tokens_.line());
        if (function == "cat" ? group.pageAxis < 3 || !group.hasLists()
                              : open == '(' && group.hasLists() && group.items.count > 1 && complexTypeName(function))
            throw notCarriedOut(group.line, function);
        group.items.text = tokens_.cursor().since(start);
        group.items.onlyWraps = nested || open != '[';
        group.items.statement = tokens_.cursor().peek() == ';';
        return group.hasLists() ? extentOfLists(group) : extentOf(group.items, block_.notes);
    }

    void addToken(Group& group, const Token& token, Kind previous) {
        std::vector<Break>& breaks = group.items.breaks;
        const Index at = group.items.count;
        switch (token.kind) {
        case Kind::Value:
            return addValue(group, token);
        case Kind::Subscript:
            likeC_ = true;
            return checkIndex(group, token);
        case Kind::Count:
            return addCounted(group, token);
        case Kind::Semicolon:
            if (previous != Kind::Semicolon)
                breaks.push_back({Break::Semicolons, at, tokens_.line()});
            else if (++breaks.back().repeats > maxRank)
                throw tooManyAxes(tokens_.line());
            return;
        case Kind::Ellipsis:
            return addEllipsis(group);
        case Kind::LineEnd:
            if (previous == Kind::Comma && tokens_.cursor().rest().starts_with("... "))
                tokens_.next(Context::Literal); // Python's second prompt. NumPy indents its own ellipsis.
            else if (previous != Kind::Comma && at > 0 && (breaks.empty() || breaks.back().at < at))
                breaks.push_back({Break::LineEnd, at, tokens_.line() - 1});
            return;
        case Kind::Wrapper:
            if (block_.declaredType.empty())
                block_.declaredType = typeNamedIn(token.text);
            return;
        case Kind::End:
            throw Error("line {}: the '{}' is never closed, so the text may be truncated; copy the rest or close it",
                        group.line, group.open);
        case Kind::Close:
            throw Error("line {}: '{}' doesn't match the '{}' of line {}", tokens_.line(), token.text, group.open,
                        group.line);
        default:
            if (token.kind != Kind::Comma)
                throw notANumber(tokens_.line(), token.text);
        }
    }

    void addEllipsis(Group& group) {
        const Kind next = tokens_.peek(Context::Literal).kind;
        if (next == Kind::Word) // MATLAB takes whatever follows on the line for a comment.
            tokens_.skipToLineEnd();
        const bool last = next == Kind::Word || next == Kind::LineEnd || next == Kind::Comment;
        group.items.breaks.push_back(
            {last ? Break::EllipsisAtLineEnd : Break::Ellipsis, group.items.count, tokens_.line()});
    }

    /// The "[3] =" before a value says nothing new, unless values were skipped.
    void checkIndex(const Group& group, const Token& index) {
        if (integersIn(index.text) != std::vector{group.items.count})
            throw Error("line {}: the index '{}' doesn't follow from the values before it; print them all",
                        tokens_.line(), excerpt(index.text));
        tokens_.next(Context::Literal);
    }

    /// Repeats of the last item, or as many that are missing.
    void addCounted(Group& group, const Token& token) {
        const bool repeats = token.text[0] == '<';
        const Index count = integersIn(token.text)[0] - (repeats ? 1 : 0);
        if (count < 0 || group.items.count == 0)
            throw notANumber(tokens_.line(), token.text);
        const Index size = group.hasLists() ? elementCount(group.item.shape) : 1;
        allowance_.spend({count, size}, 0, tokens_.line());
        for (Index i = 0; i < count * size; ++i)
            block_.cells.push_back(repeats ? block_.cells.end()[-size] : Cell{});
        group.items.count += count;
    }

    void addValue(Group& group, const Token& token) {
        const Index before = std::ssize(block_.cells);
        if (tokens_.cursor().peek() != ':')
            block_.cells.push_back(token.value.cell);
        else if (!takeRange(tokens_, token, block_.cells, allowance_))
            return checkIndex(group, token);
        addItems(group, std::ssize(block_.cells) - before, {});
        likeC_ = likeC_ || group.open == '{';
        block_.pairs = block_.pairs || token.value.pair;
        if (token.value.looseSign && !looseSign_)
            looseSign_ = Error("line {}: '{}' may be one value or two; put commas between the values, and spaces on "
                               "both sides of an inner sign",
                               tokens_.line(), excerpt(token.text));
    }

    void addItems(Group& group, Index count, const Extent& item) {
        if (group.items.count == 0)
            group.item = item;
        else if (item.shape.empty() == group.hasLists())
            throw Error("line {}: the array has values and lists side by side; check its brackets", tokens_.line());
        else if (item.shape != group.item.shape || item.gaps != group.item.gaps)
            throw Error("line {}: row {} has {} values, but the rows before it have {}; make them equal",
                        tokens_.line(), group.items.count + 1, formatShape(item.shape), formatShape(group.item.shape));
        group.items.count += count;
    }

    /// dtype=float32, shape=(40, 30), device='cuda:0' and the like.
    void readArguments(const Token& first, Group& group) {
        tokens_.take(restOfCall);
        const std::string_view arguments(first.text.begin(), tokens_.cursor().rest().begin());
        if (reshapingArgument(arguments))
            block_.notes.add({"to shape it", ReadSetting::ArrayShape}, "'{}' was not applied.", excerpt(arguments));
        if (axisArgument(arguments))
            group.pageAxis = integersIn(arguments)[0];
        if (std::string type = typeNamedIn(arguments); !type.empty())
            block_.declaredType = std::move(type);
        if (const Match lengths = shapeArgument(arguments))
            block_.declaredShape = integersIn(lengths[1]);
    }

    static Extent extentOfLists(const Group& group) {
        Extent extent = group.item;
        const bool pages = group.pageAxis > 0;
        if (group.open == '(' && group.items.count == 1 && !pages)
            return extent;
        if (extent.shape.size() > 2 &&
            (extent.pagesFirst != pages || (pages && rankOf(extent.shape) >= group.pageAxis)))
            throw Error("line {}: arrays of several pages can't be joined like this; paste the result", group.line);
        const Index added = std::max<Index>(1, group.pageAxis - rankOf(extent.shape));
        extent.shape.insert(extent.shape.begin(), added, 1);
        extent.shape[0] = group.items.count;
        extent.pagesFirst = group.pageAxis > 2;
        if (rankOf(extent.shape) > maxRank + 1) // One more may hold the parts.
            throw tooManyAxes(group.line);
        for (Gap& gap : extent.gaps)
            gap.axis += static_cast<int>(added);
        const auto isEllipsis = [](const Break& mark) { return mark.kind >= Break::Ellipsis; };
        const auto& breaks = group.items.breaks;
        if (const auto gap = std::find_if(breaks.rbegin(), breaks.rend(), isEllipsis); gap != breaks.rend() && !pages)
            extent.gaps.insert(extent.gaps.begin(), {0, gap->at});
        return extent;
    }

    Tokenizer& tokens_;
    Allowance& allowance_;
    Block block_{.line = tokens_.line()};
    /// Its values stand in braces or after subscripts.
    bool likeC_ = false;
    /// The refusal of the first value like 1 -2i, in case it turns out to stand among real ones.
    std::optional<Error> looseSign_;
};

} // namespace

bool opensLiteral(Tokenizer tokens, const Token& open) {
    // A list that begins with a call or a constant is refused, where an aside would lose them.
    static const Pattern computed(R"(\s*-?(?:[\w.]++\([^\]\n]*?\)|pi\b)[^\]\n:=]*?[ ,;]-?\.?\d)");
    for (int depth = 1; depth <= maxDepth;) {
        if (open.text == "[" && computed(tokens.cursor().rest().substr(0, 200)))
            return true;
        const Token token = tokens.next(Context::Literal);
        if (token.kind == Kind::Open) {
            ++depth;
        } else if (token.kind == Kind::Value) {
            const bool colon = tokens.cursor().peek() == ':';
            const Token second = tokens.next(Context::Literal);
            if (isOneOf(token.text[0], "ij") && token.value.cell.isComplex()) // x[i], (i, j) and (im), but not [i, 2].
                return std::ranges::any_of(
                    second.kind == Kind::Comma ? tokens.next(Context::Literal).text : second.text, isDigit);
            const bool beforeWord = second.kind == Kind::Word || second.kind == Kind::Wrapper;
            return (second.kind != Kind::Assign || colon) && (!beforeWord || depth > 1);
        } else if (token.kind == Kind::Garbled) {
            return tokens.next(Context::Literal).kind == Kind::Comma && open.text != "(";
        } else if (token.kind != Kind::Wrapper && token.kind != Kind::LineEnd && token.kind != Kind::Comment) {
            return token.kind == Kind::Subscript;
        }
    }
    throw tooManyAxes(tokens.line());
}

Block readLiteral(Tokenizer& tokens, const Token& open, std::string_view wrapper, Allowance& allowance) {
    return LiteralReader(tokens, allowance).read(open.text[0], wrapper);
}

} // namespace ffti::textio
