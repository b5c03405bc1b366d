#include "core/libraries/conversion.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace ffti {
namespace {

using namespace operation;

Shape shapeAfter(const ConversionStep& step) {
    const Operation& operation = step.operation;
    if (const auto* reshape = std::get_if<Reshape>(&operation))
        return reshape->shape;
    if (const auto* crop = std::get_if<Crop>(&operation))
        return crop->shape;
    if (const auto* unpack = std::get_if<Unpack>(&operation))
        return unpack->transform.halfShape();
    if (const auto* mirror = std::get_if<Mirror>(&operation))
        return mirror->transform.shape;
    if (std::holds_alternative<ToParts>(operation))
        return {2 * elementCount(step.shape)};
    if (std::holds_alternative<ToComplex>(operation))
        return {elementCount(step.shape) / 2};

    Shape shape = step.shape;
    if (const auto* transpose = std::get_if<Transpose>(&operation))
        std::ranges::transform(transpose->order, shape.begin(), [&](int axis) { return step.shape[axis]; });
    if (const auto* take = std::get_if<Take>(&operation))
        shape[take->axis] = std::ssize(take->indices);
    return shape;
}

// reduced() gives an operation's simplest form on an array of this shape, or nothing if it changes nothing.
using Reduced = std::optional<Operation>;

Reduced unless(bool needless, Operation operation) {
    if (needless)
        return std::nullopt;
    return operation;
}

Axes longerThan(Index length, Axes axes, const Shape& shape) {
    std::erase_if(axes, [&](int axis) { return shape[axis] <= length; });
    return axes;
}

Axes sorted(Axes axes) {
    std::ranges::sort(axes);
    return axes;
}

template <typename Any>
Reduced reduced(const Any& any, const Shape& /*shape*/) {
    return any;
}

Reduced reduced(const Reshape& reshape, const Shape& shape) {
    return unless(reshape.shape == shape, reshape);
}

Reduced reduced(const Transpose& transpose, const Shape& shape) {
    const bool movesNoValue = std::ranges::is_sorted(longerThan(1, transpose.order, shape));
    if (movesNoValue)
        return reduced(Reshape{shapeAfter({shape, transpose})}, shape);
    return transpose;
}

Reduced reduced(const Crop& crop, const Shape& shape) {
    return unless(crop.shape == shape, crop);
}

Reduced reduced(const Scale& scale, const Shape& /*shape*/) {
    // N times 1/N may miss 1 by a rounding.
    return unless(std::abs(scale.factor - 1.0) <= 2 * std::numeric_limits<double>::epsilon(), scale);
}

Reduced reduced(Roll roll, const Shape& shape) {
    std::ranges::transform(roll.amounts, shape, roll.amounts.begin(), wrapped);
    return unless(roll.amounts == Shape(shape.size(), 0), roll);
}

Reduced reduced(const Reverse& reverse, const Shape& shape) {
    const Axes axes = sorted(longerThan(2, reverse.axes, shape));
    return unless(axes.empty(), Reverse{axes});
}

Reduced reduced(const Alternate& alternate, const Shape& shape) {
    const Axes axes = sorted(longerThan(1, alternate.axes, shape));
    return unless(axes.empty(), Alternate{axes});
}

Reduced reduced(const ReverseDigits& digits, const Shape& shape) {
    return unless(shape[digits.axis] <= digits.radix, digits);
}

Reduced reduced(const Stride& stride, const Shape& shape) {
    const Index length = shape[stride.axis];
    const Index step = wrapped(stride.step, length);
    const Index start = wrapped(stride.start, length);
    if (step == 1 || length == 1) {
        Shape amounts(shape.size(), 0);
        amounts[stride.axis] = -start;
        return reduced(Roll{amounts}, shape);
    }
    if (step == length - 1 && start == 0)
        return Reverse{{stride.axis}};
    return Stride{stride.axis, step, start};
}

Reduced reduced(const Take& take, const Shape& shape) {
    for (Index k = 0; k < std::ssize(take.indices); ++k)
        if (take.indices[k] != k)
            return take;
    return reduced(Crop{shapeAfter({shape, take})}, shape);
}

Reduced reduced(const Mirror& mirror, const Shape& shape) {
    return unless(mirror.transform.shape == shape, mirror);
}

// merged() gives the one operation that does the work of two, or nothing if there is none.
using Merged = std::optional<Operation>;

Operation identity() {
    return Scale{1};
}

Axes inOneOnly(const Axes& first, const Axes& second) {
    Axes axes;
    std::ranges::set_symmetric_difference(first, second, std::back_inserter(axes));
    return axes;
}

template <typename First, typename Second>
Merged merged(const First& /*first*/, const Second& /*second*/) {
    return std::nullopt;
}

Merged merged(const Reshape& /*first*/, const Reshape& second) {
    return second;
}

Merged merged(const Crop& /*first*/, const Crop& second) {
    return second;
}

Merged merged(const Transpose& first, Transpose second) {
    std::ranges::transform(second.order, second.order.begin(), [&](int axis) { return first.order[axis]; });
    return second;
}

Merged merged(const Scale& first, const Scale& second) {
    return Scale{first.factor * second.factor};
}

Merged merged(const Roll& first, Roll second) {
    std::ranges::transform(first.amounts, second.amounts, second.amounts.begin(), std::plus());
    return second;
}

Merged merged(const Reverse& first, const Reverse& second) {
    return Reverse{inOneOnly(first.axes, second.axes)};
}

Merged merged(const Alternate& first, const Alternate& second) {
    return Alternate{inOneOnly(first.axes, second.axes)};
}

Merged merged(const ReverseDigits& first, const ReverseDigits& second) {
    if (first.axis != second.axis || first.radix != second.radix)
        return std::nullopt;
    return identity();
}

Merged merged(const Conjugate& /*first*/, const Conjugate& /*second*/) {
    return identity();
}

Merged merged(const Conjugate& /*first*/, const RealPart& second) {
    return second;
}

Merged merged(const ToParts& /*first*/, const ToComplex& /*second*/) {
    return identity();
}

Merged merged(const ToComplex& /*first*/, const ToParts& /*second*/) {
    return identity();
}

/// Steps that stay simplified as operations are added.
class StepList {
public:
    explicit StepList(Shape shape) : shape_(std::move(shape)) {}

    void add(const Operation& operation) {
        Reduced next = reducedHere(operation);
        while (next && !steps_.empty()) {
            const Merged both = std::visit([](const auto& first, const auto& second) { return merged(first, second); },
                                           steps_.back().operation, *next);
            if (!both)
                break;
            shape_ = steps_.back().shape;
            steps_.pop_back();
            next = reducedHere(*both);
        }
        if (!next)
            return;
        steps_.push_back({shape_, *next});
        shape_ = shapeAfter(steps_.back());
    }

    const Shape& shape() const { return shape_; }
    const std::vector<ConversionStep>& steps() const { return steps_; }

private:
    Reduced reducedHere(const Operation& operation) const {
        return std::visit([&](const auto& any) { return reduced(any, shape_); }, operation);
    }

    Shape shape_;
    std::vector<ConversionStep> steps_;
};

} // namespace

std::vector<ConversionStep> stepsOf(const Conversion& conversion) {
    StepList list(conversion.shape);
    // A real factor commutes with every operation, so all of them become one, at the end.
    double factor = 1;
    for (const Operation& operation : conversion.operations) {
        const auto* scale = std::get_if<Scale>(&operation);
        if (scale != nullptr && scale->factor.imag() == 0) {
            factor *= scale->factor.real();
            continue;
        }
        if (std::holds_alternative<ToParts>(operation) || std::holds_alternative<ToComplex>(operation))
            list.add(Reshape{{elementCount(list.shape())}});
        list.add(operation);
    }
    list.add(Scale{factor});
    return list.steps();
}

} // namespace ffti
