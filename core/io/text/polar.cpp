#include "core/io/text/polar.h"

#include "core/io/text/printing.h"

#include <numbers>

namespace ffti::textio {
namespace {

/// What each last digit of a column is worth.
Array lastDigits(const Table& table, Index column) {
    Block block{.shape = {table.rows}};
    for (Index row = 0; row < table.rows; ++row)
        append(block.cells, table.at(row, column));
    return printingOf(block).lastDigit;
}

} // namespace

void convertPolar(Table& table, Index magnitudes, Role magnitudeRole, Index phases, Role phaseRole) {
    const double radians = phaseRole == Role::Degrees ? std::numbers::pi / 180 : 1;
    const bool decibels = magnitudeRole == Role::Decibels;
    const Array magnitudeUnits = lastDigits(table, magnitudes);
    const Array phaseUnits = lastDigits(table, phases);
    for (Index row = 0; row < table.rows; ++row) {
        Cell& first = table.cells[row * table.width + magnitudes];
        Cell& second = table.cells[row * table.width + phases];
        if (first.isMissing() || second.isMissing())
            continue;
        const double size = decibels ? std::pow(10.0, first.value.real() / 20) : first.value.real();
        const double angle = radians * second.value.real();
        const double sizeUnit = magnitudeUnits.at(row).real() * (decibels ? size * std::numbers::ln10 / 20 : 1);
        const double error = (sizeUnit + std::abs(size) * radians * phaseUnits.at(row).real()) / 2;
        const auto last = static_cast<std::int16_t>(std::isnormal(error) ? std::ceil(std::log10(error)) : 0);
        first = {size * std::cos(angle), {last, first.re.count, Notation::Padded, first.re.address}};
        second = {size * std::sin(angle), {last, first.re.count, Notation::Padded, second.re.address}};
    }
}

} // namespace ffti::textio
