#pragma once

#include "core/array/array.h"
#include "core/libraries/conversion.h"

// What each operation means, cell by cell, and with none of the code that simplifies or words it.
namespace ffti::test {

template <typename Cell>
Array tabulated(const Shape& shape, Cell cell) {
    ArrayBuilder<Complex> values(shape);
    for (Index offset = 0; offset < values.size(); ++offset)
        values[offset] = cell(positionOf(offset, shape));
    return values.finish();
}

inline Position negated(Position at, const Axes& axes, const Shape& shape) {
    for (const int axis : axes)
        at[axis] = (shape[axis] - at[axis]) % shape[axis];
    return at;
}

/// y[source(k)] along an axis.
template <typename Source>
Array gatheredAlong(const Array& y, int axis, Index length, Source source) {
    Shape shape = y.shape();
    shape[axis] = length;
    return tabulated(shape, [&](Position at) {
        at[axis] = source(at[axis]);
        return y.at(at);
    });
}

inline Array applied(const operation::Reshape& reshape, const Array& y) {
    return y.reshaped(reshape.shape);
}

inline Array applied(const operation::Transpose& transpose, const Array& y) {
    Shape shape;
    for (const int axis : transpose.order)
        shape.push_back(y.shape()[axis]);
    return tabulated(shape, [&](const Position& at) {
        Position from(at.size());
        for (std::size_t i = 0; i < at.size(); ++i)
            from[transpose.order[i]] = at[i];
        return y.at(from);
    });
}

inline Array applied(const operation::Crop& crop, const Array& y) {
    return tabulated(crop.shape, [&](const Position& at) { return y.at(at); });
}

inline Array applied(const operation::Scale& scale, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) { return y.at(at) * scale.factor; });
}

inline Array applied(const operation::HalveRange& range, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) {
        const bool inside = at[range.axis] >= range.first && at[range.axis] < range.end;
        return inside ? y.at(at) / 2.0 : y.at(at);
    });
}

inline Array applied(const operation::Conjugate& /*conjugate*/, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) { return std::conj(y.at(at)); });
}

inline Array applied(const operation::Roll& roll, const Array& y) {
    return tabulated(y.shape(), [&](Position at) {
        for (std::size_t axis = 0; axis < at.size(); ++axis)
            at[axis] = wrapped(at[axis] - roll.amounts[axis], y.shape()[axis]);
        return y.at(at);
    });
}

inline Array applied(const operation::Reverse& reverse, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) { return y.at(negated(at, reverse.axes, y.shape())); });
}

inline Array applied(const operation::Alternate& alternate, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) {
        Index sum = 0;
        for (const int axis : alternate.axes)
            sum += at[axis];
        return sum % 2 == 0 ? y.at(at) : -y.at(at);
    });
}

inline Array applied(const operation::ReverseDigits& digits, const Array& y) {
    const Index length = y.shape()[digits.axis];
    return gatheredAlong(y, digits.axis, length, [&](Index k) {
        Index reversed = 0;
        for (Index place = 1; place < length; place *= digits.radix)
            reversed = reversed * digits.radix + k / place % digits.radix;
        return reversed;
    });
}

inline Array applied(const operation::Stride& stride, const Array& y) {
    const Index length = y.shape()[stride.axis];
    return gatheredAlong(y, stride.axis, length,
                         [&](Index k) { return wrapped(stride.step * k + stride.start, length); });
}

inline Array applied(const operation::Take& take, const Array& y) {
    return gatheredAlong(y, take.axis, std::ssize(take.indices), [&](Index k) { return take.indices[k]; });
}

inline Array applied(const operation::ToParts& /*toParts*/, const Array& y) {
    return tabulated({2 * y.size()}, [&](const Position& at) {
        const Complex value = y.at(at[0] / 2);
        return at[0] % 2 == 0 ? value.real() : value.imag();
    });
}

inline Array applied(const operation::ToComplex& /*toComplex*/, const Array& y) {
    return tabulated({y.size() / 2},
                     [&](const Position& at) { return Complex(y.at(2 * at[0]).real(), y.at(2 * at[0] + 1).real()); });
}

inline Array applied(const operation::RealPart& /*realPart*/, const Array& y) {
    return tabulated(y.shape(), [&](const Position& at) { return y.at(at).real(); });
}

inline Array applied(const operation::Mirror& mirror, const Array& y) {
    const Transform& transform = mirror.transform;
    return tabulated(transform.shape, [&](const Position& at) {
        return contains(y.shape(), at) ? y.at(at) : std::conj(y.at(negated(at, transform.axes, transform.shape)));
    });
}

/// Unpacking is tested from the other end, on a spectrum that was packed.
inline Array applied(const operation::Unpack& /*unpack*/, const Array& /*y*/) {
    return {};
}

inline Array applied(const Operations& operations, Array y) {
    for (const Operation& each : operations)
        y = std::visit([&](const auto& any) { return applied(any, y); }, each);
    return y;
}

} // namespace ffti::test
