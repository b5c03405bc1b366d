#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

#include <random>

// Answers that owe nothing to the code under test.
namespace ffti::test {

/// The transform by its definition, summed in long double. C2R takes the real part of the implied spectrum's sum.
Array directDft(const Transform& transform, const Array& input);

/// |actual - expected| / |expected| in L2; infinite if the shapes differ.
double relativeError(const Array& actual, const Array& expected);

/// In shape, and bit for bit.
bool sameBytes(const Array& a, const Array& b);

/// Standard normal values.
Array randomArray(const Shape& shape, ElementType type, std::mt19937& random);

} // namespace ffti::test
