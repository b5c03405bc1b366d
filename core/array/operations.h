#pragma once

#include "core/array/array.h"

namespace ffti {

// Each returns the array itself, uncopied, when there is nothing to do.

/// Complex to real keeps the real part.
Array converted(const Array& array, ElementType type);
Array scaled(const Array& array, double factor);
/// Axis i of the result is axis order[i] of the array, as in numpy.transpose.
Array transposed(const Array& array, const Axes& order);
/// Cuts or extends the end of each axis.
Array resized(const Array& array, const Shape& shape, Complex fill = 0);

/// The row-major array of that shape whose column-major buffer is `buffer`.
Array fromColumnMajor(const Array& buffer, const Shape& shape);
/// The array with its axes reversed, whose buffer is the original's in column-major order.
Array toColumnMajor(const Array& array);

/// The order that undoes transposed(array, order).
Axes inverseOrder(const Axes& order);

} // namespace ffti
