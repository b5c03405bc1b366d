#include "core/io/text/columns.h"

#include <numbers>

namespace ffti::textio {
namespace {

const Pattern otherUnit(R"((?i).*(?:(?<![a-z])(?:pi|turns?|cycles?|[gm]rad)(?![a-z])|π|squared|\^ ?2|²))");

void settleUnits(Table& table, const Column& magnitude, Column& phase) {
    const Index line = table.origin.line;
    if (otherUnit(magnitude.name) || otherUnit(phase.name))
        throw Error("line {}: the unit of '{}' isn't known; give plain or decibel magnitudes, and radians or degrees",
                    line, otherUnit(magnitude.name) ? magnitude.name : phase.name);
    const auto isNegative = [](const Cell& cell) { return cell.value.real() < 0; };
    if (magnitude.role == Role::Magnitude && table.anyCell(magnitude.at, isNegative))
        throw ReadError(
            Error("line {}: '{}' has negative values, so it holds no plain magnitudes", line, magnitude.name),
            {"if it is in decibels", ReadSetting::Columns});
    const auto passesATurn = [](const Cell& cell) { return std::abs(cell.value) > 2.01 * std::numbers::pi; };
    if (!contains(phase.name, "rad") && table.anyCell(phase.at, passesATurn))
        phase.role = Role::Degrees;
    table.origin.notes.add({"to give the columns other roles", ReadSetting::Columns},
                           "'{}' and '{}' were read as magnitudes and phases, in {}.", magnitude.name, phase.name,
                           phase.role == Role::Degrees ? "degrees" : "radians");
}

} // namespace

void convertPolar(Table& table, const Column& magnitude, Column& phase, bool guessed) {
    if (guessed)
        settleUnits(table, magnitude, phase);
    const double radians = phase.role == Role::Degrees ? std::numbers::pi / 180 : 1;
    const bool decibels = magnitude.role == Role::Decibels;
    const Array magnitudeUnits = printingOf({{table.rows}, table.cellsOf(magnitude.at)}).lastDigit;
    const Array phaseUnits = printingOf({{table.rows}, table.cellsOf(phase.at)}).lastDigit;
    for (Index row = 0; row < table.rows; ++row) {
        Cell& first = table.cells[row * table.width + magnitude.at];
        Cell& second = table.cells[row * table.width + phase.at];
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
