#include "core/array/cells.h"

#include "core/array/operations.h"

#include <cmath>

namespace ffti {

bool hasGaps(const Dataset& dataset) {
    return dataset.printing && !dataset.printing->gaps.empty();
}

Dataset withCellsMoved(const Dataset& dataset, const std::function<Array(const Array&)>& move) {
    Dataset moved = dataset;
    moved.values = move(dataset.values);
    if (moved.printing)
        moved.printing->lastDigit = move(moved.printing->lastDigit);
    return moved;
}

Dataset withAxesReversed(const Dataset& dataset) {
    Dataset reversed = withCellsMoved(dataset, toColumnMajor);
    if (reversed.printing)
        for (Gap& gap : reversed.printing->gaps)
            gap.axis = dataset.values.rank() - 1 - gap.axis;
    return reversed;
}

std::optional<Dataset> filling(const Dataset& dataset, const Shape& shape, Order order) {
    if (order == Order::ColumnMajor) {
        const auto reversed = filling(dataset, {shape.rbegin(), shape.rend()}, Order::RowMajor);
        return reversed ? std::optional(withAxesReversed(*reversed)) : std::nullopt;
    }
    const Index count = elementCount(shape);
    const auto whole = !hasGaps(dataset) ? std::optional(dataset)
                                         : withGapsFilled(dataset, dataset.values.rank() == 1 ? Shape{count} : shape);
    if (!whole || whole->values.size() != count)
        return std::nullopt;
    return withCellsMoved(*whole, [&](const Array& cells) { return cells.reshaped(shape); });
}

double coarserDigit(double a, double b) {
    return std::isnan(b) ? b : std::max(a, b);
}

Dataset joinInterleavedParts(const Dataset& parts, const Shape& shape) {
    Dataset joined = parts;
    joined.values = parts.values.reinterpreted(shape, complexType(parts.values.precision()));
    if (parts.printing) {
        const auto digits = parts.printing->lastDigit.values<double>();
        ArrayBuilder<double> coarser(shape);
        for (Index i = 0; i < coarser.size(); ++i)
            coarser[i] = coarserDigit(digits[2 * i], digits[2 * i + 1]);
        joined.printing->lastDigit = coarser.finish();
    }
    return joined;
}

Dataset splitIntoParts(const Dataset& complex, const Shape& shape) {
    Dataset parts = complex;
    parts.values = complex.values.reinterpreted(shape, realType(complex.values.precision()));
    if (complex.printing) {
        const auto digits = complex.printing->lastDigit.values<double>();
        ArrayBuilder<double> twice(shape);
        for (Index i = 0; i < twice.size(); ++i)
            twice[i] = digits[i / 2];
        parts.printing->lastDigit = twice.finish();
    }
    return parts;
}

Dataset joinSplitParts(const Dataset& parts, const Shape& shape) {
    const auto interleave = [&](const Array& cells) { return toColumnMajor(cells.reshaped({2, elementCount(shape)})); };
    return joinInterleavedParts(withCellsMoved(parts, interleave), shape);
}

} // namespace ffti
