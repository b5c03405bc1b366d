#include "core/io/text/octave_save.h"

#include "core/io/text/labels.h"
#include "core/io/text/tokenizer.h"

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

/// The value of a line like "# rows: 3".
std::optional<std::string_view> keywordValue(std::string_view line, std::string_view keyword) {
    Cursor cursor(trimmed(line));
    if (!(cursor.take('#') || cursor.take('%')) || !cursor.takeSpaced(keyword) || !cursor.take(':'))
        return std::nullopt;
    return trimmed(cursor.rest());
}

class VariableReader {
public:
    VariableReader(Tokenizer& tokens, std::string_view name, Allowance& allowance)
        : tokens_(tokens), allowance_(allowance) {
        block_.label = excerpt(name);
        block_.line = tokens.line();
        block_.exact = true;
        tokens_.skipLine();
    }

    /// Nothing if it is empty or not numeric.
    std::optional<Block> read() {
        const std::string type(takeKeyword("type").value_or(""));
        const bool range = type.ends_with("range");
        if (!range && !type.ends_with("scalar") && !type.ends_with("matrix") && !type.ends_with("bool"))
            return std::nullopt;
        if (contains(type, "sparse") || contains(type, "permutation"))
            return std::nullopt;
        readBody();
        if (range)
            expandRange();
        else if (contains(type, "diagonal"))
            expandDiagonal();
        else
            expectCount(block_.shape);
        if (block_.cells.empty())
            return std::nullopt;
        if (columnMajor_)
            fromColumnMajor();
        block_.declaredType = typeNamedIn(type + (contains(type, "float") ? " single" : " double"));
        return std::move(block_);
    }

private:
    std::optional<std::string_view> takeKeyword(std::string_view keyword) {
        const auto value = keywordValue(tokens_.restOfLine(), keyword);
        if (value)
            tokens_.skipLine();
        return value;
    }

    Index lengthIn(Cursor& cursor) const {
        if (const auto length = cursor.takeCount())
            return *length;
        throw Error("line {}: the size of '{}' is missing or is not a number", block_.line, block_.label);
    }
    Index lengthIn(std::string_view text) const {
        Cursor cursor(text);
        return lengthIn(cursor);
    }

    void readBody() {
        block_.shape = {1};
        if (const auto rank = takeKeyword("ndims")) {
            if (lengthIn(*rank) > maxRank)
                throw tooManyAxes(block_.line);
            Cursor sizes(tokens_.restOfLine());
            block_.shape.resize(std::max<Index>(1, lengthIn(*rank)));
            for (Index& length : block_.shape)
                length = lengthIn(sizes);
            tokens_.skipLine();
            columnMajor_ = true;
        } else if (const auto rows = takeKeyword("rows")) {
            block_.shape = {lengthIn(*rows), lengthIn(takeKeyword("columns").value_or(""))};
        }
        while (!tokens_.cursor().atEnd() && !keywordValue(tokens_.restOfLine(), "name"))
            for (Token token; !(token = tokens_.next(Context::Line)).endsLine();)
                if (token.kind == Kind::Value)
                    append(block_.cells, token.value.cell);
                else if (token.kind != Kind::Comment)
                    throw notANumber(tokens_.line(), token.text);
    }

    void expectCount(const Shape& shape) const {
        double count = 1;
        for (const Index length : shape)
            count *= static_cast<double>(length);
        if (count != static_cast<double>(block_.cells.size()))
            throw Error("line {}: '{}' should have {} values, but has {}; the text is truncated or damaged",
                        block_.line, block_.label, formatShape(shape), block_.cells.size());
    }

    /// Gives the cells that were written, and replaces them with copies of `fill`.
    Cells refill(const Cell& fill) {
        allowance_.spend(block_.shape, std::ssize(block_.cells), block_.line);
        Cells cells;
        reserveMore(cells, elementCount(block_.shape));
        cells.assign(elementCount(block_.shape), fill);
        cells.swap(block_.cells);
        return cells;
    }

    /// From base, limit and step.
    void expandRange() {
        block_.cells.resize(std::min<std::size_t>(block_.cells.size(), 3)); // Newer versions add a flag.
        expectCount({3});
        const double base = block_.cells[0].value.real();
        const double step = block_.cells[2].value.real();
        const double steps = std::floor((block_.cells[1].value.real() - base) / step * (1 + 0x1p-51));
        block_.shape = {steps >= 0 ? static_cast<Index>(std::min(steps, 1e15)) + 1 : 0};
        refill({0, {0, 1, Notation::Point}});
        for (Index i = 0; i < block_.shape[0]; ++i)
            block_.cells[i].value = base + static_cast<double>(i) * step;
    }

    void expandDiagonal() {
        expectCount({std::min(block_.shape.front(), block_.shape.back())});
        if (block_.shape.size() != 2 || block_.cells.empty())
            return expectCount(block_.shape);
        const Cells diagonal = refill(wholeCell(0));
        for (Index i = 0; i < std::ssize(diagonal); ++i)
            block_.cells[i * block_.shape[1] + i] = diagonal[i];
    }

    void fromColumnMajor() {
        Axes order = allAxes(rankOf(block_.shape));
        std::ranges::reverse(order);
        std::ranges::reverse(block_.shape);
        transpose(block_, order);
    }

    Tokenizer& tokens_;
    Allowance& allowance_;
    Block block_;
    bool columnMajor_ = false;
};

} // namespace

bool isOctaveSave(std::string_view text) {
    Cursor cursor(text);
    for (int line = 0; line < 8; ++line, cursor.skip())
        if (keywordValue(cursor.takeRestOfLine(), "name")) {
            cursor.skip();
            return keywordValue(cursor.takeRestOfLine(), "type").has_value();
        }
    return false;
}

std::vector<Block> readOctaveSave(std::string_view text, Allowance& allowance) {
    std::vector<Block> blocks;
    for (Tokenizer tokens(text); !tokens.cursor().atEnd();) {
        const auto name = keywordValue(tokens.restOfLine(), "name");
        if (!name)
            tokens.skipLine();
        else if (auto block = VariableReader(tokens, *name, allowance).read())
            blocks.push_back(std::move(*block));
        if (std::ssize(blocks) > maxArrays)
            throw tooManyArrays(tokens.line());
    }
    return blocks;
}

} // namespace ffti::textio
