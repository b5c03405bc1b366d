#include "core/io/text/cell.h"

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

void moveToEnd(Cells& cells, Cells& more) {
    if (cells.empty())
        cells.swap(more);
    cells.insert(cells.end(), more.begin(), more.end());
    more.clear();
}

} // namespace ffti::textio
