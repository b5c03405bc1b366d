#include "core/io/text/octave_save.h"

#include "core/io/text/arithmetic.h"
#include "core/io/text/labels.h"

#include <utility>

namespace ffti::textio {
namespace {

/// The groups are the name, the type, and the sizes of a matrix or of a column-major array.
const Pattern variable(
    R"( *[#%] *name: *(.*)\n *[#%] *type: *(.*)(?:\n( *[#%] *rows:.*\n *[#%] *columns:.*)|\n *[#%] *ndims:.*\n(.*))?)");
const Pattern numericType(R"((?!.*(?:sparse|permutation)).*(?:range|scalar|matrix|bool) *$)");

void expectCount(const Block& block, const Shape& shape) {
    double count = 1;
    for (const Index length : shape)
        count *= static_cast<double>(std::max<Index>(length, 0));
    if (shape.empty() || count != static_cast<double>(block.cells.size()))
        throw Error("line {}: '{}' should have {} values, but has {}; the text is truncated or damaged", block.line,
                    block.label, formatShape(shape), block.cells.size());
}

/// From base, limit and step. Newer versions add a flag.
void expandRange(Block& block, Allowance& allowance) {
    block.cells.resize(std::min<std::size_t>(block.cells.size(), 3));
    expectCount(block, {3});
    const Cells ends = std::exchange(block.cells, {});
    appendRange(block.cells, ends[0].value.real(), ends[2].value.real(), ends[1].value.real(), allowance, block.line);
    block.shape = {std::ssize(block.cells)};
}

void expandDiagonal(Block& block, Allowance& allowance) {
    expectCount(block, {std::ranges::min(block.shape)});
    allowance.spend(block.shape, std::ssize(block.cells), block.line);
    const Cells diagonal = std::exchange(block.cells, {});
    append(block.cells, exactCell(0), elementCount(block.shape));
    for (Index i = 0; i < std::ssize(diagonal); ++i)
        block.cells[i * block.shape[1] + i] = diagonal[i];
}

Block readVariable(Tokenizer& tokens, const Match& head, Allowance& allowance) {
    const std::string type(head[2]);
    Block block{.shape = head.has(3) || head.has(4) ? integersIn(head[head.has(3) ? 3 : 4]) : Shape{1},
                .declaredType = typeNamedIn(type + (contains(type, "float") ? " single" : " double")),
                .label = excerpt(head[1]),
                .line = tokens.line(),
                .exact = true};
    if (rankOf(block.shape) > maxRank)
        throw tooManyAxes(block.line);
    while (tokens.cursor().rest().data() < head[0].end())
        tokens.skipLine();
    while (!tokens.cursor().atEnd() && !variable(tokens.cursor().rest()))
        for (Token token; !(token = tokens.next(Context::Line)).endsLine();)
            if (token.kind == Token::Kind::Value)
                append(block.cells, token.value.cell);
            else if (token.kind != Token::Kind::Comment)
                throw notANumber(tokens.line(), token.text);
    if (contains(type, "range")) {
        expandRange(block, allowance);
        return block;
    }
    if (contains(type, "diagonal") && block.shape.size() == 2 && !block.cells.empty())
        expandDiagonal(block, allowance);
    expectCount(block, block.shape);
    if (head.has(4) && !block.cells.empty()) {
        Axes order = allAxes(rankOf(block.shape));
        std::ranges::reverse(order);
        std::ranges::reverse(block.shape);
        transpose(block, order);
    }
    return block;
}

} // namespace

bool isOctaveSave(std::string_view text) {
    static const Pattern start(R"((?:.*\n){0,7}? *[#%] *name:.*\n *[#%] *type:)");
    return static_cast<bool>(start(text));
}

std::vector<Block> readOctaveSave(std::string_view text, Allowance& allowance) {
    std::vector<Block> blocks;
    for (Tokenizer tokens(text); !tokens.cursor().atEnd();) {
        const Match head = variable(tokens.cursor().rest());
        if (!head || !numericType(head[2]))
            tokens.skipLine();
        else if (Block block = readVariable(tokens, head, allowance); !block.cells.empty())
            blocks.push_back(std::move(block));
        if (std::ssize(blocks) > maxArrays)
            throw tooManyArrays(tokens.line());
    }
    return blocks;
}

} // namespace ffti::textio
