#include "core/io/text/labels.h"
#include "core/io/text/literal.h"
#include "core/io/text/reading.h"

namespace ffti::textio {
namespace {

const Pattern firstVariable(R"((?:.*\n){0,7}? *[#%] *name:.*\n *[#%] *type:)");
/// The groups are the name, the type, and the sizes of a matrix or of a column-major array.
const Pattern variable(
    R"( *[#%] *name: *(.*)\n *[#%] *type: *(.*)(?:\n( *[#%] *rows:.*\n *[#%] *columns:.*)|\n *[#%] *ndims:.*\n(.*))?)");
const Pattern numericType(R"((?!.*(?:sparse|permutation)).*(?:range|scalar|matrix|bool) *$)");

Cells takeValues(Tokenizer& tokens) {
    Cells cells;
    while (!tokens.cursor().atEnd() && !variable(tokens.cursor().rest()))
        for (Token token; !(token = tokens.next(Context::Line)).endsLine();)
            if (token.kind == Token::Kind::Value)
                cells.push_back(token.value.cell);
            else if (token.kind != Token::Kind::Comment)
                throw notANumber(tokens.line(), token.text);
    return cells;
}

Block readVariable(Tokenizer& tokens, Allowance& allowance) {
    Block block{.line = tokens.line(), .exact = true};
    const Match head = tokens.take(variable);
    const std::string type(head[2]);
    block.declaredType = typeNamedIn(type + (contains(type, "float") ? " single" : " double"));
    block.label = excerpt(head[1]);
    block.shape = head.has(3) || head.has(4) ? integersIn(head[head.has(3) ? 3 : 4]) : Shape{1};
    if (rankOf(block.shape) > maxRank)
        throw tooManyAxes(block.line);
    Cells saved = takeValues(tokens);
    const Index count = std::ssize(saved);
    if (contains(type, "range") && count >= 3) { // Its base, limit and step. Newer versions add a flag.
        appendRange(block.cells, saved[0].value.real(), saved[2].value.real(), saved[1].value.real(), allowance,
                    block.line);
        block.shape = {std::ssize(block.cells)};
    } else if (contains(type, "diagonal") && block.shape.size() == 2 && count == std::ranges::min(block.shape)) {
        allowance.spend(block.shape, count, block.line);
        block.cells.assign(elementCount(block.shape), exactCell(0));
        for (Index i = 0; i < count; ++i)
            block.cells[i * block.shape[1] + i] = saved[i];
    } else if (!contains(type, "range")) {
        block.cells = std::move(saved);
    }
    if (block.shape.empty() || std::ranges::min(block.shape) < 0 ||
        elementCount(block.shape) != std::ssize(block.cells))
        throw Error("line {}: '{}' should have {} values, but has {}; the text is truncated or damaged", block.line,
                    block.label, formatShape(block.shape), count);
    if (head.has(4) && count > 0) {
        std::ranges::reverse(block.shape);
        reverseAxes(block);
    }
    return block;
}

} // namespace

bool readOctaveSave(Reading& reading) {
    if (!firstVariable(reading.text))
        return false;
    for (Tokenizer tokens(reading.text); !tokens.cursor().atEnd();)
        if (!numericType(variable(tokens.cursor().rest())[2]))
            tokens.skipLine();
        else if (Block block = readVariable(tokens, reading.allowance); !block.cells.empty())
            reading.add(std::move(block));
    return true;
}

} // namespace ffti::textio
