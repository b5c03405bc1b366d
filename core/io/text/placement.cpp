#include "core/io/text/placement.h"

namespace ffti::textio {
namespace {

struct Range {
    Index column = 0;
    Index least = 0;
    Index most = 0;
};

Range rangeOf(const Table& table, Index column) {
    Range range{column, table.at(0, column).whole(), table.at(0, column).whole()};
    for (Index row = 1; row < table.rows; ++row) {
        range.least = std::min(range.least, table.at(row, column).whole());
        range.most = std::max(range.most, table.at(row, column).whole());
    }
    return range;
}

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
        throw secondEllipsis(table.firstLine);
    if (!table.gapRows.empty())
        block.gaps.insert(block.gaps.begin(), {0, table.gapRows[0]});
    if (table.bracketed && table.rows > 1)
        block.notes.push_back({"Lists on successive lines were read as the rows of one array. To keep them apart, "
                               "put a blank line between them."});
    if (std::ssize(table.blankRows) < table.rows - 1)
        block.blankRows = table.blankRows;
}

} // namespace

Index bareIndexCount(const Table& table, Index first, Index most) {
    if (most > 0 && table.counts(first))
        return 1;
    for (Index count = std::min<Index>(most, maxRank); count > 1; --count)
        if (runsThroughGrid(table, first, count, true) || runsThroughGrid(table, first, count, false))
            return count > usualRank && table.allCells(first + count, &Cell::isWhole) ? 0 : count;
    return 0;
}

bool isAxis(const Table& table, Index column, Index next) {
    if (next + 1 < table.width && table.counts(next))
        ++next;
    // The rows of a ramp rise in every column, and the imaginary part of one may stay at 0.
    if (const auto beside = table.evenStep(next); beside && (*beside != 0 || table.width == 2))
        return false;
    const bool small = table.allCells(column, &Cell::isWhole) && table.allCells(next, &Cell::isWhole);
    if (table.evenStep(column) > (small ? 9 : 0))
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
    if (!table.pairs || table.width != 2 || table.fields.size() > 1 || table.wrapped || table.gapColumn ||
        table.at(0, 0).im.notation != Notation::Whole)
        return;
    Table unpacked = table;
    unpacked.cells.clear();
    for (Index row = 0; row < table.rows; ++row) {
        const Cell& position = table.at(row, 0);
        append(unpacked.cells, {position.value.real(), position.re, {}});
        append(unpacked.cells, {position.value.imag(), position.im, {}});
        append(unpacked.cells, table.at(row, 1));
    }
    unpacked.width = 3;
    unpacked.fields = {{.count = 2, .key = true}, {.label = table.fields[0].label, .count = 1}};
    unpacked.notes.push_back(
        pairingNote("The first pair of each line was read as a position.", "to keep it as values"));
    if (bareIndexCount(unpacked, 0, 2) == 2)
        table = std::move(unpacked);
}

void place(Block& block, const Table& table, const std::vector<Index>& indexColumns, Allowance& allowance) {
    std::vector<Range> ranges;
    for (const Index column : indexColumns) {
        const auto differs = [&](const Cell& cell) {
            return cell.value != (&cell)[ranges.back().column - column].value;
        };
        // An index may be printed twice.
        if (ranges.empty() || ranges.back().least == ranges.back().most || table.anyCell(column, differs))
            ranges.push_back(rangeOf(table, column));
    }
    if (ranges.empty() || table.rows == 1)
        return keepOrder(block, table);
    if (std::ranges::any_of(ranges, [](const Range& range) { return range.least < 0; })) {
        block.notes.push_back({"Some indices are negative, so the values were kept in the order printed."});
        return keepOrder(block, table);
    }

    const Index width = block.shape[1];
    const bool fromZero = std::ranges::any_of(ranges, [](const Range& range) { return range.least == 0; });
    Shape shape;
    for (Range& range : ranges) {
        if (range.least > 1 && range.least < range.most)
            block.notes.push_back(
                {fmt::format("The indices start at {}. They were counted from 0, and the cells before "
                             "them are missing.",
                             range.least)});
        if (range.least < range.most && (range.least > 1 || fromZero))
            range.least = 0;
        shape.push_back(range.most - range.least + 1);
    }
    block.partsLast = table.fields[0].key && fromZero && shape.size() > 1 && width == 1 && table.rows > 4;
    if (shape == Shape{table.rows} && table.counts(ranges[0].column))
        return;
    spread(block, shape, allowance, [&](Index row) {
        Index offset = 0;
        for (const Range& range : ranges)
            offset = offset * (range.most - range.least + 1) + table.at(row, range.column).whole() - range.least;
        return offset;
    });
    if (width == 1 && shape.size() > 1 && block.gaps.empty())
        block.shape.pop_back();
}

} // namespace ffti::textio
