#include "core/io/text/arithmetic.h"

#include "core/io/text/numeral.h"

namespace ffti::textio {
namespace {

const Pattern
    factorOfLiteral(R"([ \t]*(?:(-?[\d.]+(?:e[-+]?\d+)?)(?:\*?([ij])m?|/([\d.]+))? *\.?\* *|-)(?=[\w.]*[(\[]))");
/// A dash after a word, and Markdown's bullets and stars, are no operators.
const Pattern endsWithOperator(R"(.*(?:[/^+]|[^\s*] *\*|[^\s\w-] *-|\d *-) *$|.*-$|.*(?<![\w$])\d[\d.]*$)");
const Pattern pythonRepetition(R"( *\d+ *\* *\[[^\s,\]]+,[^;]*\z)");
const Pattern divisor(R"( *\.?/ *(?=\d))");
/// Python repeats a list that is multiplied by a whole number.
const Pattern multiplier(R"( *\.?\* *(?=\d+\.\d))");
const Pattern transposeMember(R"(\.T\b)");
const Pattern operation(R"( *(?!//|/\*|\*\*)(?:[*/^+@]|\.[^\s.]|- +(?:[\d(\[]|\w+;?$)|-\d|(?:%|>>|<<) *\d+$))"
                        R"(|\[[^\]\n]*:|\*\*\d)");

void multiply(Block& block, Complex factor, Index line) {
    if (!std::isnormal(std::abs(factor)))
        throw Error("line {}: the array's factor is 0 or no finite number; paste the result instead", line);
    if (!std::ranges::all_of(block.cells, &Cell::isWhole) || factor.imag() != 0)
        return scale(block, factor);
    for (Cell& cell : block.cells) { // Whole numbers that were typed have lost no digits.
        const std::uint32_t address = cell.re.address;
        cell = exactCell(cell.value.real() * factor.real());
        cell.re.address = address;
    }
}

} // namespace

std::optional<Complex> takeFactor(Tokenizer& tokens) {
    const Match factor = tokens.take(factorOfLiteral);
    if (!factor)
        return std::nullopt;
    const double value = factor.has(1) ? numberIn(factor[1]) : -1;
    if (factor.has(3))
        return value / numberIn(factor[3]);
    return factor.has(2) ? Complex(0, value) : value;
}

void applyOperators(Block& block, std::optional<Complex> factor, std::string_view before, Tokenizer& tokens) {
    const std::string_view expression(before.end(), tokens.cursor().rest().data());
    before = before.substr(before.size() - std::min<std::size_t>(before.size(), 40));
    if (endsWithOperator(before))
        throw notCarriedOut(block.line, before);
    Cursor after = tokens.cursor();
    const bool plain = after.rest().starts_with(".'");
    if (plain || (after.peek() == '\'' && !before.ends_with('\''))) {
        after.skip(plain ? 2 : 1);
        if (block.shape.size() == 2)
            transpose(block, {1, 0});
        if (!plain && anyComplex(block.cells)) {
            for (Cell& cell : block.cells)
                cell.value = std::conj(cell.value);
            block.notes.push_back({"The ' after the array conjugates it, as in MATLAB. To keep the signs, write .'"});
        }
    }
    if (after.take(transposeMember)) {
        Axes order = allAxes(rankOf(block.shape));
        std::ranges::reverse(order);
        std::ranges::reverse(block.declaredShape);
        transpose(block, order);
    }
    if (after.take(multiplier))
        factor = factor.value_or(1) * takeNumeral(after).value_or(Cell{}).value.real();
    if (after.take(divisor))
        factor = factor.value_or(1) / takeNumeral(after).value_or(Cell{}).value.real();
    if (operation(after.rest()) || (factor && isLetter(after.peek())))
        throw notCarriedOut(tokens.line(), after.takeRestOfLine());
    if (factor && pythonRepetition(expression) && after.peek() != ';')
        throw Error("line {}: Python repeats a list that others multiply; paste the result instead", block.line);
    tokens.skipTo(after);
    if (factor)
        multiply(block, *factor, block.line);
}

void appendRange(Cells& cells, double first, double step, double last, Allowance& allowance, Index line) {
    const double steps = std::floor((last - first) / step * (1 + 0x1p-51));
    const Index count = steps >= 0 ? static_cast<Index>(std::min(steps, 1e15)) + 1 : 0;
    allowance.spend(count, line);
    for (Index i = 0; i < count; ++i)
        append(cells, exactCell(first + static_cast<double>(i) * step));
}

bool takeRange(Tokenizer& tokens, const Token& first, Cells& cells, Allowance& allowance) {
    Cursor ahead = tokens.cursor();
    const auto second = ahead.take(':') ? takeNumeral(ahead) : std::nullopt;
    const auto third = second && ahead.take(':') ? takeNumeral(ahead) : std::nullopt;
    if (!second || first.value.cell.isComplex() || !isOneOf(ahead.peek(), " \t\n,;)]"))
        return false;
    const std::size_t before = cells.size();
    appendRange(cells, first.value.cell.value.real(), third ? second->value.real() : 1,
                third.value_or(*second).value.real(), allowance, tokens.line());
    if (cells.size() == before)
        throw Error("line {}: the range that begins at {} is empty; correct it", tokens.line(), excerpt(first.text));
    tokens.skipTo(ahead);
    return true;
}

} // namespace ffti::textio
