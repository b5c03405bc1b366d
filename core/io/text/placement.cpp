#include "core/io/text/columns.h"

namespace ffti::textio {
namespace {

/// The indices in a column.
struct Range {
    std::vector<Index> indices;
    Index least = 0;
    Index most = 0;
};

/// Whether the columns list each position once, with the last or the first of them running fastest.
bool runsThroughGrid(const Table& table, Index first, Index count, bool lastFastest) {
    Index stride = 1;
    for (Index i = 0; i < count; ++i) {
        const Index column = lastFastest ? first + count - 1 - i : first + i;
        const Cell& start = table.at(0, column);
        const Cell& end = table.at(table.rows - 1, column);
        if (!start.isWhole() || !end.isWhole() || start.whole() < 0 || start.whole() > 1)
            return false;
        const Index length = end.whole() - start.whole() + 1;
        if (length < 2 || length > table.rows / stride)
            return false;
        for (Index row = 0; row < table.rows; ++row)
            if (const Cell& cell = table.at(row, column);
                !cell.isWhole() || cell.whole() != start.whole() + row / stride % length)
                return false;
        stride *= length;
    }
    return stride == table.rows;
}

void keepOrder(Block& block, const Table& table) {
    if (table.gapRows.size() > 1)
        throw secondEllipsis(block.line);
    if (!table.gapRows.empty())
        block.gaps.insert(block.gaps.begin(), {0, table.gapRows[0]});
    if (table.bracketed && table.rows > 1)
        block.notes.add("Lists on successive lines were read as the rows of one array. To keep them apart, put a blank "
                        "line between them.");
    if (std::ssize(table.blankRows) < table.rows - 1)
        block.blankRows = table.blankRows;
}

} // namespace

std::optional<double> evenStep(const Table& table, Index column) {
    if (table.rows < 4 || table.anyCell(column, &Cell::isComplex))
        return std::nullopt;
    const double step = table.at(1, column).value.real() - table.at(0, column).value.real();
    const double digit = std::pow(10.0, std::min(table.at(1, column).re.last, table.at(3, column).re.last));
    const double slack = step / 1000 + (step > 8 * digit && !table.at(1, column).isWhole() ? 1.5 * digit : 0);
    for (Index row = 1; row < table.rows; ++row) {
        const double value = table.at(row, column).value.real();
        const double before = table.at(row - 1, column).value.real();
        const bool wraps = table.cells[column].value == 0.0 && before > 0 && std::abs(value + before) <= step + slack;
        if (!(std::abs(value - before - step) <= slack) && !wraps)
            return std::nullopt;
    }
    return step;
}

bool countsRows(const Table& table, Index column) {
    if (table.rows < 2 || table.wrapped || (table.at(0, column).value != 0.0 && table.at(0, column).value != 1.0))
        return false;
    for (Index row = 0; row < table.rows; ++row) {
        const Cell& cell = table.at(row, column);
        const double step = row > 0 ? cell.value.real() - table.at(row - 1, column).value.real() : 1;
        if (cell.isComplex() ||
            (step != 1 && !(step > 1 && cell.isWhole() && std::ranges::binary_search(table.gapRows, row))))
            return false;
    }
    return true;
}

Index bareIndexCount(const Table& table, Index first, Index most) {
    if (most > 0 && countsRows(table, first))
        return 1;
    for (Index count = std::min<Index>(most, maxRank); count > 1; --count)
        if (runsThroughGrid(table, first, count, true) || runsThroughGrid(table, first, count, false))
            return count > usualRank && table.allCells(first + count, &Cell::isWhole) ? 0 : count;
    return 0;
}

bool isAxis(const Table& table, Index column, Index next) {
    if (next + 1 < table.width && countsRows(table, next))
        ++next;
    // The rows of a ramp rise in every column, and the imaginary part of one may stay at 0.
    if (const auto beside = evenStep(table, next); beside && (*beside != 0 || table.width == 2))
        return false;
    const bool small = table.allCells(column, &Cell::isWhole) && table.allCells(next, &Cell::isWhole);
    if (evenStep(table, column) > (small ? 9 : 0))
        return true;
    // A clock that was started long ago needn't tick evenly.
    const double first = table.at(0, column).value.real();
    const double span = table.at(table.rows - 1, column).value.real() - first;
    const double longestStep = first > 4 * span ? span : 2 * span / static_cast<double>(table.rows);
    for (Index row = 1; row < table.rows; ++row)
        if (const double step = (table.at(row, column).value - table.at(row - 1, column).value).real();
            !(step >= 0 && step <= longestStep))
            return false;
    const bool isClock = first >= 100 ? table.rows >= 6 : table.rows >= 8 && first > 4 * span && table.width > 2;
    return isClock && span > 0 && !table.anyCell(column, &Cell::isComplex);
}

void unpackPositions(Table& table) {
    if (!table.origin.pairs || table.width != 2 || table.fields.size() > 1 || table.wrapped || table.gapColumn ||
        table.at(0, 0).im.notation != Notation::Whole)
        return;
    Table unpacked = table;
    unpacked.cells.clear();
    for (Index row = 0; row < table.rows; ++row)
        unpacked.cells.insert(unpacked.cells.end(),
                              {table.at(row, 0).realPart(), table.at(row, 0).imaginaryPart(), table.at(row, 1)});
    unpacked.width = 3;
    unpacked.fields = {{.count = 2, .key = true}, {.label = table.fields[0].label, .count = 1}};
    unpacked.origin.notes.add(unpaired("to keep it as values"), "The first pair of each line was read as a position.");
    if (bareIndexCount(unpacked, 0, 2) == 2)
        table = std::move(unpacked);
}

void place(Block& block, const Table& table, const std::vector<Index>& indexColumns, Allowance& allowance) {
    std::vector<Range> ranges;
    for (const Index column : indexColumns) {
        std::vector<Index> indices(table.rows);
        std::ranges::transform(table.cellsOf(column), indices.begin(), &Cell::whole);
        const auto [least, most] = std::ranges::minmax(indices);
        if (ranges.empty() || least == most || indices != ranges.back().indices) // An index may be printed twice.
            ranges.push_back({std::move(indices), least, most});
    }
    if (ranges.empty() || table.rows == 1)
        return keepOrder(block, table);
    if (std::ranges::any_of(ranges, [](const Range& range) { return range.least < 0; })) {
        block.notes.add("Some indices are negative, so the values were kept in the order printed.");
        return keepOrder(block, table);
    }

    const Index width = block.shape[1];
    const bool fromZero = std::ranges::any_of(ranges, [](const Range& range) { return range.least == 0; });
    Shape shape;
    for (Range& range : ranges) {
        if (range.least > 1 && range.least < range.most)
            block.notes.add("The indices start at {}. They were counted from 0, and the cells before them are missing.",
                            range.least);
        if (range.least < range.most && (range.least > 1 || fromZero))
            range.least = 0;
        shape.push_back(range.most - range.least + 1);
    }
    block.partsLast = table.fields[0].key && fromZero && shape.size() > 1 && width == 1 && table.rows > 4;
    if (shape == Shape{table.rows} && countsRows(table, indexColumns[0]))
        return;
    spread(block, shape, allowance, [&](Index row) {
        Index offset = 0;
        for (const Range& range : ranges)
            offset = offset * (range.most - range.least + 1) + range.indices[row] - range.least;
        return offset;
    });
    if (width == 1 && shape.size() > 1 && block.gaps.empty())
        block.shape.pop_back();
}

} // namespace ffti::textio
