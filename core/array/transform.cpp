#include "core/array/transform.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ffti {

Axes defaultAxes(const Shape& shape) {
    Axes axes = allAxes(rankOf(shape));
    if (rankOf(shape) <= maxTransformedAxes)
        return axes;
    std::erase_if(axes, [&](int axis) { return shape[axis] == 1; });
    if (axes.empty())
        return {rankOf(shape) - 1};
    if (std::ssize(axes) > maxTransformedAxes)
        axes.erase(axes.begin(), axes.end() - 2);
    return axes;
}

Transform Transform::of(Kind kind, const Shape& shape, Precision precision) {
    return {.kind = kind, .shape = shape, .axes = defaultAxes(shape), .precision = precision};
}

bool Transform::isReal() const {
    switch (kind) {
    case Kind::C2C:
        return false;
    case Kind::R2C:
    case Kind::C2R:
        break;
    }
    return true;
}

bool Transform::isInverse() const {
    switch (kind) {
    case Kind::R2C:
        return false;
    case Kind::C2R:
        return true;
    case Kind::C2C:
        break;
    }
    return direction == Direction::Inverse;
}

bool Transform::transforms(int axis) const {
    return std::ranges::count(axes, axis) > 0;
}

Index Transform::length() const {
    Index product = 1;
    for (const int axis : axes)
        product *= shape[axis];
    return product;
}

double Transform::scale() const {
    const auto n = static_cast<double>(length());
    if (norm == Norm::Ortho)
        return 1 / std::sqrt(n);
    return norm == (isInverse() ? Norm::Backward : Norm::Forward) ? 1 / n : 1;
}

Shape Transform::halfShape() const {
    Shape half = shape;
    half[halvedAxis()] = halfLength(shape[halvedAxis()]);
    return half;
}

Transform Transform::inverted() const {
    Transform inverse = *this;
    if (kind == Kind::C2C)
        inverse.direction = isInverse() ? Direction::Forward : Direction::Inverse;
    else
        inverse.kind = kind == Kind::R2C ? Kind::C2R : Kind::R2C;
    return inverse;
}

void Transform::validate() const {
    if (rank() < 1 || rank() > maxRank)
        throw Error("an array has 1 to {} axes, and the shape {} has {}", maxRank, formatShape(shape), rank());
    if (elementCount(shape) == 0)
        throw Error("the shape {} is empty: every length must be at least 1", formatShape(shape));
    if (axes.empty())
        throw Error("no axis is transformed: choose at least one");
    for (const int axis : axes) {
        if (axis < 0 || axis >= rank())
            throw Error("the shape {} has no axis {}: its axes are 0 to {}", formatShape(shape), axis, rank() - 1);
        if (std::ranges::count(axes, axis) > 1)
            throw Error("axis {} is listed twice", axis);
    }
    if (std::ssize(axes) > maxTransformedAxes)
        throw Error("{} axes of {} would be transformed, and the limit is {}: choose which", axes.size(),
                    formatShape(shape), maxTransformedAxes);
}

std::string Transform::describe() const {
    const char* name = kind == Kind::R2C ? "R2C" : kind == Kind::C2R ? "C2R" : isInverse() ? "inverse C2C" : "C2C";
    std::string text = fmt::format("{} {}", name, formatShape(shape));
    if (axes != allAxes(rank()))
        text += fmt::format(" over {} {}", axes.size() == 1 ? "axis" : "axes", fmt::join(axes, ","));
    text += fmt::format(", {} precision", nameOf(precision));
    if (norm != Norm::None)
        text += fmt::format(", norm {}", nameOf(norm));
    if (placement == Placement::InPlace)
        text += ", in place";
    return text;
}

} // namespace ffti
