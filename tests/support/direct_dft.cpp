#include "tests/support/direct_dft.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace ffti::test {
namespace {

using Wide = std::complex<long double>;

std::vector<Wide> alongAxis(const std::vector<Wide>& values, const Shape& shape, int axis, int sign) {
    const Index length = shape[axis];
    const Index stride = stridesOf(shape)[axis];
    std::vector<Wide> roots(length);
    for (Index n = 0; n < length; ++n)
        roots[n] = std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * n / length);
    std::vector<Wide> sums(values.size());
    for (Index i = 0; i < std::ssize(values); ++i) {
        const Index k = i / stride % length;
        for (Index n = 0; n < length; ++n)
            sums[i] += values[i + (n - k) * stride] * roots[k * n % length];
    }
    return sums;
}

} // namespace

Array directDft(const Transform& transform, const Array& input) {
    const Shape& shape = transform.shape;
    std::vector<Wide> values(elementCount(shape));
    for (Index i = 0; i < std::ssize(values); ++i) {
        Position at = positionOf(i, shape);
        const bool stored = contains(input.shape(), at);
        for (const int axis : stored ? Axes{} : transform.axes)
            at[axis] = (shape[axis] - at[axis]) % shape[axis];
        values[i] = stored ? input.at(at) : std::conj(input.at(at));
    }
    long double length = 1;
    for (const int axis : transform.axes) {
        values = alongAxis(values, shape, axis, transform.isInverse() ? 1 : -1);
        length *= shape[axis];
    }
    const bool divided = transform.norm == (transform.isInverse() ? Norm::Backward : Norm::Forward);
    const long double divisor = transform.norm == Norm::Ortho ? std::sqrt(length) : divided ? length : 1;
    return withElementType(withPrecision(transform.outputType(), Precision::Double), [&]<typename T>(T) {
        ArrayBuilder<T> result(transform.outputShape());
        for (Index i = 0; i < result.size(); ++i)
            result[i] = elementCast<T>(values[offsetOf(positionOf(i, result.shape()), shape)] / divisor);
        return result.finish();
    });
}

double relativeError(const Array& actual, const Array& expected) {
    if (actual.shape() != expected.shape())
        return std::numeric_limits<double>::infinity();
    long double error = 0;
    long double total = 0;
    for (Index i = 0; i < actual.size(); ++i) {
        error += std::norm(Wide(actual.at(i)) - Wide(expected.at(i)));
        total += std::norm(Wide(expected.at(i)));
    }
    return static_cast<double>(std::sqrt(total > 0 ? error / total : error));
}

bool sameBytes(const Array& a, const Array& b) {
    return a.shape() == b.shape() && std::ranges::equal(a.bytes(), b.bytes());
}

Array randomArray(const Shape& shape, ElementType type, std::mt19937& random) {
    std::normal_distribution<double> normal;
    return withElementType(type, [&]<typename T>(T) {
        ArrayBuilder<T> array(shape);
        for (T& value : array.values())
            value = elementCast<T>(Complex{normal(random), normal(random)});
        return array.finish();
    });
}

} // namespace ffti::test
