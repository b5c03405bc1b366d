#include "core/io/text/cell.h"

#include "core/support/memory.h"

#include <algorithm>

namespace ffti::textio {

Cell wholeCell(Index value) {
    return {static_cast<double>(value), {0, 1, Notation::Whole}, {}};
}

Cell paired(const Cell& re, const Cell& im) {
    if (re.isMissing() || im.isMissing())
        return {};
    if (im.isComplex())
        return {{re.value.real(), im.value.imag()}, re.re, im.im};
    return {{re.value.real(), im.value.real()}, re.re, im.re};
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
