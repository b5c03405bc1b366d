#include "core/io/text/polar.h"

#include <numbers>

namespace ffti::textio {
namespace {

/// What each last digit of a column is worth. A short number is as precise as the longest shows the printer to be.
std::vector<double> lastDigits(const Table& table, Index column) {
    int finest = 0;
    int longest = 0;
    for (Index row = 0; row < table.rows; ++row) {
        finest = std::min<int>(finest, table.at(row, column).re.last);
        longest = std::max<int>(longest, table.at(row, column).re.count);
    }
    std::vector<double> units;
    for (Index row = 0; row < table.rows; ++row) {
        const Digits& digits = table.at(row, column).re;
        units.push_back(std::pow(10.0, std::max(finest, digits.last + digits.count - longest)));
    }
    return units;
}

} // namespace

void convertPolar(Table& table, Index magnitudes, Role magnitudeRole, Index phases, Role phaseRole) {
    const double radians = phaseRole == Role::Degrees ? std::numbers::pi / 180 : 1;
    const bool decibels = magnitudeRole == Role::Decibels;
    const std::vector<double> magnitudeUnits = lastDigits(table, magnitudes);
    const std::vector<double> phaseUnits = lastDigits(table, phases);
    for (Index row = 0; row < table.rows; ++row) {
        Cell& first = table.cells[row * table.width + magnitudes];
        Cell& second = table.cells[row * table.width + phases];
        if (first.isMissing() || second.isMissing())
            continue;
        const double size = decibels ? std::pow(10.0, first.value.real() / 20) : first.value.real();
        const double angle = radians * second.value.real();
        const double sizeUnit = magnitudeUnits[row] * (decibels ? size * std::numbers::ln10 / 20 : 1);
        const double error = (sizeUnit + std::abs(size) * radians * phaseUnits[row]) / 2;
        const auto last = static_cast<std::int16_t>(std::isnormal(error) ? std::ceil(std::log10(error)) : 0);
        first = {size * std::cos(angle), {last, first.re.count, Notation::Padded, first.re.address}};
        second = {size * std::sin(angle), {last, first.re.count, Notation::Padded, second.re.address}};
    }
}

} // namespace ffti::textio
