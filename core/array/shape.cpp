#include "core/array/shape.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ffti {

Index elementCount(const Shape& shape) {
    Index count = 1;
    for (const Index length : shape)
        if (length < 0 || __builtin_mul_overflow(count, length, &count) || count > maxElements)
            throw Error("the shape {} is too large: the limit is 2^40 elements", formatShape(shape));
    return count;
}

Shape stridesOf(const Shape& shape) {
    Shape strides(shape.size(), 1);
    for (int axis = rankOf(shape) - 2; axis >= 0; --axis)
        strides[axis] = strides[axis + 1] * shape[axis + 1];
    return strides;
}

Index offsetOf(const Position& position, const Shape& shape) {
    Index offset = 0;
    for (int axis = 0; axis < rankOf(shape); ++axis)
        offset = offset * shape[axis] + position[axis];
    return offset;
}

Position positionOf(Index offset, const Shape& shape) {
    Position position(shape.size());
    for (int axis = rankOf(shape) - 1; axis >= 0; --axis) {
        position[axis] = offset % shape[axis];
        offset /= shape[axis];
    }
    return position;
}

bool contains(const Shape& shape, const Position& position) {
    return std::ranges::equal(position, shape, [](Index index, Index length) { return index >= 0 && index < length; });
}

bool advance(Position& position, const Shape& shape) {
    for (int axis = rankOf(shape) - 1; axis >= 0; --axis) {
        if (++position[axis] < shape[axis])
            return true;
        position[axis] = 0;
    }
    return false;
}

Shape squeezed(const Shape& shape) {
    Shape kept = shape;
    std::erase(kept, 1);
    return kept.empty() ? Shape{1} : kept;
}

Axes allAxes(int rank) {
    Axes axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

std::string formatShape(const Shape& shape) {
    return fmt::format("{}", fmt::join(shape, "x"));
}

Shape parseShape(std::string_view text) {
    Shape shape;
    for (const auto piece : split(text, "xX,*")) {
        shape.push_back(parseInteger(piece, fmt::format("each length of the shape '{}' (write it like 6x10)", text)));
        if (shape.back() < 1)
            throw Error("the shape '{}' has a length below 1", text);
    }
    if (rankOf(shape) > maxRank)
        throw Error("the shape '{}' has {} axes: the limit is {}", text, shape.size(), maxRank);
    elementCount(shape);
    return shape;
}

std::string formatPosition(const Position& position) {
    return position.size() == 1 ? std::to_string(position[0]) : fmt::format("({})", fmt::join(position, ", "));
}

} // namespace ffti
