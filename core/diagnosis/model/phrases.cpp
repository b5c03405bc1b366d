#include "core/diagnosis/model/phrases.h"

#include "core/support/text.h"

namespace ffti::causes {
namespace {

constexpr Index mostHighlighted = 4000;

} // namespace

std::string axesPhrase(AxisSet axes) {
    std::vector<std::string> numbers;
    for (const int axis : axesIn(axes))
        numbers.push_back(std::to_string(axis));
    return (numbers.size() == 1 ? "axis " : "axes ") + listed(numbers);
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i)
        text.append(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ").append(items[i]);
    return text;
}

std::string counted(Index count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string commaList(const Shape& values, Index offset) {
    std::string text;
    for (const Index value : values)
        text.append(text.empty() ? "" : ", ").append(std::to_string(value + offset));
    return text;
}

std::string commaList(const Axes& axes, Index offset) {
    return commaList(Shape(axes.begin(), axes.end()), offset);
}

std::string formatValue(Complex value) {
    constexpr int digits = 6;
    return std::abs(value.imag()) <= 1e-6 * std::abs(value.real()) ? fmt::format("{:.{}g}", value.real(), digits)
                                                                   : formatComplex(value, digits);
}

std::string formatPercent(double share) {
    return fmt::format("{:.2g}%", 100 * share);
}

std::string formatCell(Index offset, const Shape& shape) {
    return offset < elementCount(shape) ? formatPosition(positionOf(offset, shape)) : std::to_string(offset);
}

std::vector<Index> thinned(std::vector<Index> cells) {
    const Index count = std::ssize(cells);
    if (count > mostHighlighted) {
        for (Index i = 0; i < mostHighlighted; ++i)
            cells[i] = cells[i * count / mostHighlighted];
        cells.resize(mostHighlighted);
    }
    return cells;
}

std::vector<Index> cellRange(Index first, Index end) {
    std::vector<Index> cells(std::clamp<Index>(end - first, 0, mostHighlighted));
    for (Index i = 0; i < std::ssize(cells); ++i)
        cells[i] = first + i * (end - first) / std::ssize(cells);
    return cells;
}

} // namespace ffti::causes
