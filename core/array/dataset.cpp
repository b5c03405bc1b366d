#include "core/array/dataset.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

Array spreadOver(const Array& array, const std::vector<Gap>& gaps, const Shape& shape) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> result(shape, elementCast<T>(Complex(nan, nan)));
        Position from(shape.size());
        Position to;
        for (const T value : values) {
            to = from;
            for (const auto [axis, before] : gaps)
                if (from[axis] >= before)
                    to[axis] += shape[axis] - array.shape()[axis];
            result[offsetOf(to, shape)] = value;
            advance(from, array.shape());
        }
        return result.finish();
    });
}

} // namespace

bool Dataset::isMissing(Index offset) const {
    return printing && std::isnan(printing->lastDigit.values<double>()[offset]);
}

Index Dataset::missingCount() const {
    return printing ? std::ranges::count_if(printing->lastDigit.values<double>(),
                                            [](double unit) { return std::isnan(unit); })
                    : 0;
}

std::optional<Dataset> withGapsFilled(const Dataset& dataset, const Shape& shape) {
    if (!dataset.printing || dataset.values.rank() != rankOf(shape))
        return std::nullopt;
    const auto& gaps = dataset.printing->gaps;
    for (int axis = 0; axis < rankOf(shape); ++axis) {
        const Index lacking = shape[axis] - dataset.values.shape()[axis];
        if (lacking < 0 || (lacking > 0 && std::ranges::count(gaps, axis, &Gap::axis) == 0))
            return std::nullopt;
    }
    Dataset filled = dataset;
    filled.values = spreadOver(dataset.values, gaps, shape);
    filled.printing->lastDigit = spreadOver(dataset.printing->lastDigit, gaps, shape);
    filled.printing->gaps.clear();
    return filled;
}

} // namespace ffti
