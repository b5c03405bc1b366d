#include "core/array/operations.h"

#include "core/support/parallel.h"

#include <utility>

namespace ffti {
namespace {

template <typename To, typename From, typename Function>
Array mapped(const Shape& shape, std::span<const From> values, Function function) {
    ArrayBuilder<To> result(shape);
    parallelFor(result.size(), elementGrain, [out = result.data(), values, function](Index begin, Index end) {
#pragma omp simd
        for (Index i = begin; i < end; ++i)
            out[i] = function(values[i]);
    });
    return result.finish();
}

Axes reversedAxes(int rank) {
    Axes axes = allAxes(rank);
    std::ranges::reverse(axes);
    return axes;
}

} // namespace

Array converted(const Array& array, ElementType type) {
    if (array.type() == type)
        return array;
    return array.visit([&]<typename From>(std::span<const From> values) {
        return withElementType(type, [&]<typename To>(To) {
            return mapped<To>(array.shape(), values, [](From value) { return elementCast<To>(value); });
        });
    });
}

Array scaled(const Array& array, double factor) {
    if (factor == 1)
        return array;
    return array.visit([&]<typename T>(std::span<const T> values) {
        return mapped<T>(array.shape(), values,
                         [factor](T value) { return elementCast<T>(elementCast<Complex>(value) * factor); });
    });
}

Array transposed(const Array& array, const Axes& order) {
    if (std::ranges::is_sorted(order))
        return array;
    const Shape strides = stridesOf(array.shape());
    Shape shape;
    Shape steps;
    for (const int axis : order) {
        shape.push_back(array.shape()[axis]);
        steps.push_back(strides[axis]);
    }
    const Index width = shape.back();
    const Index step = steps.back();
    const Shape outer(shape.begin(), shape.end() - 1);
    // Several rows advance together, so that each cache line that is read gets used whole.
    constexpr Index tile = 32;
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> result(shape);
        parallelFor(elementCount(outer), tile * (1 + elementGrain / (tile * width + 1)), [&](Index begin, Index end) {
            Position position = positionOf(begin, outer);
            std::vector<Index> starts(end - begin);
            for (Index& start : starts) {
                for (int axis = 0; axis < rankOf(outer); ++axis)
                    start += position[axis] * steps[axis];
                advance(position, outer);
            }
            for (Index first = 0; first < width; first += tile)
                for (Index row = begin; row < end; ++row)
                    for (Index column = first; column < std::min(first + tile, width); ++column)
                        result[row * width + column] = values[starts[row - begin] + column * step];
        });
        return result.finish();
    });
}

Array resized(const Array& array, const Shape& shape, Complex fill) {
    if (array.shape() == shape)
        return array;
    assert(array.rank() == rankOf(shape));
    Shape shared(shape.size());
    std::ranges::transform(shape, array.shape(), shared.begin(), [](Index a, Index b) { return std::min(a, b); });
    const Index width = std::exchange(shared.back(), 1);
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> result(shape, elementCast<T>(fill));
        Position row(shape.size());
        for (bool more = width * elementCount(shared) > 0; more; more = advance(row, shared))
            std::copy_n(&values[offsetOf(row, array.shape())], width, &result[offsetOf(row, shape)]);
        return result.finish();
    });
}

Array fromColumnMajor(const Array& buffer, const Shape& shape) {
    return toColumnMajor(buffer.reshaped({shape.rbegin(), shape.rend()}));
}

Array toColumnMajor(const Array& array) {
    return transposed(array, reversedAxes(array.rank()));
}

Axes inverseOrder(const Axes& order) {
    Axes inverse(order.size());
    for (int axis = 0; axis < std::ssize(order); ++axis)
        inverse[order[axis]] = axis;
    return inverse;
}

} // namespace ffti
