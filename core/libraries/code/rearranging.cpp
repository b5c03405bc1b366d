#include "core/libraries/code/rearranging.h"

#include <algorithm>

namespace ffti::libraries {

Axes rolledAxes(const operation::Roll& roll) {
    Axes axes = allAxes(rankOf(roll.amounts));
    std::erase_if(axes, [&](int axis) { return roll.amounts[axis] == 0; });
    return axes;
}

std::optional<std::string> shiftName(const operation::Roll& roll, const Shape& shape) {
    const Axes axes = rolledAxes(roll);
    if (std::ranges::all_of(axes, [&](int axis) { return roll.amounts[axis] == (shape[axis] + 1) / 2; }))
        return "ifftshift";
    if (std::ranges::all_of(axes, [&](int axis) { return roll.amounts[axis] == shape[axis] / 2; }))
        return "fftshift";
    return std::nullopt;
}

Shape shortestAmounts(const operation::Roll& roll, const Shape& shape) {
    Shape amounts;
    for (const int axis : rolledAxes(roll)) {
        const Index amount = roll.amounts[axis];
        amounts.push_back(2 * amount > shape[axis] ? amount - shape[axis] : amount);
    }
    return amounts;
}

int digitCount(const operation::ReverseDigits& digits, const Shape& shape) {
    int count = 0;
    for (Index length = shape[digits.axis]; length > 1; length /= digits.radix)
        ++count;
    return count;
}

bool coversArray(const Axes& axes, const Shape& shape) {
    return std::ssize(axes) == std::ranges::count_if(shape, [](Index length) { return length > 1; });
}

} // namespace ffti::libraries
