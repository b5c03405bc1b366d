#include "core/io/text/literal.h"

namespace ffti::textio {
namespace {

/// The groups are a number, its imaginary unit and its divisor.
const Pattern
    factorOfLiteral(R"([ \t]*(?:(-?[\d.]+(?:e[-+]?\d+)?)(?:\*?([ij])m?|/([\d.]+))? *\.?\* *|-(?!nan))(?=[\w.]*[(\[]))");
/// The groups are a transpose, a multiplier and a divisor. Python repeats a list that is multiplied by a whole number.
const Pattern
    operatorsAfter(R"((\.?'|\.T\b)?(?: *\.?\* *(\d+\.\d+(?:[eE][-+]?\d+)?))?(?: *\.?/ *(\d[\d.]*(?:[eE][-+]?\d+)?))?)");
/// A dash after a word, and Markdown's bullets and stars, are no operators.
const Pattern endsWithOperator(R"(.*(?:[/^+]|[^\s*] *\*|[^\s\w-] *-|\d *-) *$|.*-$|.*(?<![\w$])\d[\d.]*$)");
const Pattern operation(R"( *(?!//|/\*|\*\*)(?:[*/^+@]|\.[^\s.]|- +(?:[\d(\[]|\w+;?$)|-\d|(?:%|>>|<<) *\d+$))"
                        R"(|\[[^\]\n]*:|\*\*\d)");
const Pattern pythonRepetition(R"( *\d+ *\* *\[[^\s,\]]+,[^;]*\z)");
const Pattern rustRepetition(R"(.{0,80}?(?:vec!|\blet .{0,80}= *)\[.{1,80}; *\w+\])");
/// The group holds the lengths of a C array.
const Pattern declaration(
    R"(.{0,80}?\b(?:float\d?|double\d?|int|short|long|char|\w+_t|\w*[cC]omplex)>? +\w+((?:\[\d{1,9}\])++)[ =]*\{)");
const Pattern restOfRange(R"(:([-+\w.]++)(?::([-+\w.]++))?(?![^\s,;)\]]))");

void multiply(Block& block, Complex factor) {
    if (!std::isnormal(std::abs(factor)))
        throw Error("line {}: the array's factor is 0 or no finite number; paste the result instead", block.line);
    if (!std::ranges::all_of(block.cells, &Cell::isWhole) || factor.imag() != 0)
        return scale(block, factor);
    for (Cell& cell : block.cells) { // Whole numbers that were typed have lost no digits.
        const std::uint32_t address = cell.re.address;
        cell = exactCell(cell.value.real() * factor.real());
        cell.re.address = address;
    }
}

/// C fills the rest of "float x[8] = {1, 5}" with zeros, but the paste may as well have been cut short.
void applyDeclaredShape(Block& list, const Shape& lengths) {
    const Index shown =
        elementCount({list.shape.begin(), list.shape.begin() + std::min(rankOf(lengths), rankOf(list.shape))});
    if (shown < elementCount(lengths) && list.gaps.empty())
        throw Error("line {}: the array is declared with {} values, but has {}; write them all", list.line,
                    elementCount(lengths), shown);
    if (list.shape == Shape{elementCount(lengths)} && list.gaps.empty())
        list.shape = lengths;
}

} // namespace

Match takeFactor(Tokenizer& tokens) {
    return tokens.take(factorOfLiteral);
}

void applyOperators(Block& block, const Match& factor, std::string_view before, Tokenizer& tokens) {
    const std::string_view statement(before.begin(), tokens.cursor().rest().begin());
    if (rustRepetition(statement))
        throw notCarriedOut(block.line, statement);
    if (const Match lengths = declaration(statement))
        applyDeclaredShape(block, integersIn(lengths[1]));
    const std::string_view lead = before.substr(before.size() - std::min<std::size_t>(before.size(), 40));
    if (endsWithOperator(lead))
        throw notCarriedOut(block.line, lead);
    const Match after = tokens.take(operatorsAfter);
    const bool multiplies = factor || after.has(2) || after.has(3);
    const Cursor rest = tokens.cursor();
    if (operation(rest.rest()) || (multiplies && isLetter(rest.peek())))
        throw notCarriedOut(tokens.line(), rest.restOfLine());
    if (factor && pythonRepetition(statement.substr(before.size())) && rest.peek() != ';')
        throw Error("line {}: Python repeats a list that others multiply; paste the result instead", block.line);

    const bool quoted = after[1] == "'" && before.ends_with('\'');
    if (after[1] == ".T")
        std::ranges::reverse(block.declaredShape);
    if (after[1] == ".T" || (after.has(1) && !quoted && block.shape.size() == 2))
        reverseAxes(block);
    if (after[1] == "'" && !quoted && anyComplex(block.cells)) {
        for (Cell& cell : block.cells)
            cell.value = std::conj(cell.value);
        block.notes.add("The ' after the array conjugates it, as in MATLAB. To keep the signs, write .'");
    }
    const auto orOne = [](std::string_view number) { return number.empty() ? 1 : numberIn(number); };
    const double sign = factor && !factor.has(1) ? -1 : 1;
    const double size = sign * orOne(factor[1]) / orOne(factor[3]) * orOne(after[2]) / orOne(after[3]);
    if (multiplies)
        multiply(block, factor.has(2) ? Complex(0, size) : size);
}

void appendRange(Cells& cells, double first, double step, double last, Allowance& allowance, Index line) {
    const double steps = std::floor((last - first) / step * (1 + 0x1p-51));
    const Index count = steps >= 0 ? static_cast<Index>(std::min(steps, 1e15)) + 1 : 0;
    allowance.spend({count}, 0, line);
    for (Index i = 0; i < count; ++i)
        cells.push_back(exactCell(first + static_cast<double>(i) * step));
}

bool takeRange(Tokenizer& tokens, const Token& first, Cells& cells, Allowance& allowance) {
    const Match rest = restOfRange(tokens.cursor().rest());
    const double step = rest.has(2) ? numberIn(rest[1]) : 1;
    const double last = numberIn(rest[rest.has(2) ? 2 : 1]);
    if (std::isnan(step + last) || first.value.cell.isComplex())
        return false;
    const std::size_t before = cells.size();
    appendRange(cells, first.value.cell.value.real(), step, last, allowance, tokens.line());
    if (cells.size() == before)
        throw Error("line {}: the range that begins at {} is empty; correct it", tokens.line(), excerpt(first.text));
    return static_cast<bool>(tokens.take(restOfRange));
}

} // namespace ffti::textio
