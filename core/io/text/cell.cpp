#include "core/io/text/cell.h"

#include "core/support/memory.h"

#include <algorithm>

namespace ffti::textio {

Cell exactCell(double value) {
    if (!std::isfinite(value))
        return {value, {0, 0, Notation::Special}, {}};
    const int leading = value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value))));
    if (value == std::floor(value) && leading < 15)
        return {value, {0, static_cast<std::uint8_t>(leading + 1), Notation::Whole}, {}};
    return {value, {static_cast<std::int16_t>(leading - 16), 17, Notation::Scientific}, {}};
}

Cell paired(const Cell& re, const Cell& im) {
    if (re.isMissing() || im.isMissing())
        return {};
    if (im.isComplex())
        return {{re.value.real(), im.value.imag()}, re.re, im.im};
    return {{re.value.real(), im.value.real()}, re.re, im.re};
}

void pairNeighbours(Cells& cells) {
    for (std::size_t i = 0; 2 * i < cells.size(); ++i)
        cells[i] = paired(cells[2 * i], cells[2 * i + 1]);
    cells.resize(cells.size() / 2);
}

bool anyComplex(const Cells& cells) {
    return std::ranges::any_of(cells, &Cell::isComplex);
}

void reserveMore(Cells& cells, Index count) {
    if (cells.size() + count <= cells.capacity())
        return;
    const std::size_t capacity = std::max(cells.size() + count, 2 * cells.capacity());
    requireMemory(static_cast<double>(capacity) * sizeof(Cell), "the text");
    cells.reserve(capacity);
}

void append(Cells& cells, const Cell& cell, Index count) {
    reserveMore(cells, count);
    cells.insert(cells.end(), count, cell);
}

void moveToEnd(Cells& cells, Cells& more) {
    if (cells.empty()) {
        cells.swap(more);
        return;
    }
    reserveMore(cells, std::ssize(more));
    cells.insert(cells.end(), more.begin(), more.end());
    more.clear();
}

} // namespace ffti::textio
