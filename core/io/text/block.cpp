#include "core/io/text/block.h"

#include "core/array/operations.h"

#include <cmath>
#include <numeric>

namespace ffti::textio {

void Allowance::spend(const Shape& shape, Index shown, Index line) {
    double cells = 1;
    for (const Index length : shape)
        cells *= static_cast<double>(length);
    spent += std::max(0.0, cells - static_cast<double>(shown));
    if (spent > static_cast<double>(limit))
        throw Error("line {}: the shape {} is too large for the {} shown: the limit is {} cells left out", line,
                    formatShape(shape), countOfValues(shown), limit);
}

void flattenVector(Block& block) {
    for (const int axis : {1, 0}) {
        if (block.shape.size() != 2 || block.shape[axis] != 1)
            continue;
        // An ellipsis after a single row may stand for more rows, or for the rest of the list.
        const auto gap = std::ranges::find(block.gaps, axis, &Gap::axis);
        if (gap != block.gaps.end() && (block.gaps.size() > 1 || block.declaredShape.size() > 1))
            continue;
        block.shape.erase(block.shape.begin() + axis);
        for (Gap& kept : block.gaps)
            kept = {0, kept.axis == axis ? block.shape[0] : kept.before};
    }
    if (block.shape.size() == 1 && block.declaredShape.size() == 2)
        block.declaredShape = squeezed(block.declaredShape);
}

/// Axis i of the result is axis order[i] of the block.
static void transpose(Block& block, const Axes& order) {
    Shape shape;
    Shape strides;
    for (const int axis : order) {
        shape.push_back(block.shape[axis]);
        strides.push_back(stridesOf(block.shape)[axis]);
    }
    Cells cells;
    cells.reserve(block.cells.size());
    Position position(shape.size());
    do
        cells.push_back(block.cells[std::inner_product(position.begin(), position.end(), strides.begin(), Index{0})]);
    while (advance(position, shape));
    block.shape = shape;
    block.cells = std::move(cells);
    for (Gap& gap : block.gaps)
        gap.axis = inverseOrder(order)[gap.axis];
}

void reverseAxes(Block& block) {
    const Axes order = allAxes(rankOf(block.shape));
    transpose(block, {order.rbegin(), order.rend()});
}

void movePagesLast(Block& block) {
    Axes order = allAxes(rankOf(block.shape));
    std::ranges::reverse(order);
    std::swap(order[0], order[1]);
    transpose(block, order);
}

Block stacked(std::span<Block> blocks) {
    Block result = std::move(blocks.front());
    for (Block& block : blocks.subspan(1))
        moveToEnd(result.cells, block.cells);
    result.shape.insert(result.shape.begin(), std::ssize(blocks));
    result.table = {};
    for (Gap& gap : result.gaps)
        ++gap.axis;
    return result;
}

void spread(Block& block, Shape grid, Allowance& allowance, const std::function<Index(Index row)>& offsetOfRow) {
    const Index rows = block.shape[0];
    const Index width = std::ssize(block.cells) / rows;
    for (Gap& gap : block.gaps)
        gap.axis += rankOf(grid) - 1;
    grid.insert(grid.end(), block.shape.begin() + 1, block.shape.end());
    allowance.spend(grid, rows * width, block.line);
    Cells cells(elementCount(grid));
    std::vector<bool> filled(cells.size() / width);
    for (Index row = 0; row < rows; ++row) {
        const Index offset = offsetOfRow(row);
        if (filled[offset])
            throw Error("line {}: row {} of the table that begins here repeats an index; put a name between two arrays",
                        block.line, row + 1);
        filled[offset] = true;
        std::copy_n(block.cells.begin() + row * width, width, cells.begin() + offset * width);
    }
    block.shape = std::move(grid);
    block.cells = std::move(cells);
}

Block sideBySide(std::span<Block> blocks) {
    Cells cells;
    const Index rows = blocks[0].shape[0];
    for (Index row = 0; row < rows; ++row)
        for (const Block& block : blocks)
            std::copy_n(block.cells.begin() + row * block.shape[1], block.shape[1], std::back_inserter(cells));
    Block result = std::move(blocks[0]);
    result.shape[1] = std::ssize(cells) / rows;
    result.cells = std::move(cells);
    result.table = {};
    return result;
}

void scale(Block& block, Complex factor) {
    if (factor == 1.0)
        return;
    const auto shift = static_cast<int>(std::lround(std::log10(std::abs(factor))));
    for (Cell& cell : block.cells) {
        cell.value *= factor.real() + factor.imag();
        for (Digits* digits : {&cell.re, &cell.im}) {
            digits->last = static_cast<std::int16_t>(digits->last + shift);
            if (digits->notation == Notation::Whole && digits->count > 0)
                digits->notation = Notation::Point;
        }
        if (factor.imag() != 0)
            cell = {{-cell.value.imag(), cell.value.real()}, cell.im, cell.re};
    }
}

} // namespace ffti::textio
