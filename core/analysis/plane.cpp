#include "core/analysis/plane.h"

namespace ffti {

Position Plane::positionAt(Index rowPlace, Index columnPlace) const {
    Position position = origin;
    if (!isLine())
        position[rows.axis] = rows.indexAt(rowPlace);
    position[columns.axis] = columns.indexAt(columnPlace);
    return position;
}

bool Plane::contains(const Position& position) const {
    return position.size() == origin.size() && position == positionAt(isLine() ? 0 : rows.placeOf(position[rows.axis]),
                                                                      columns.placeOf(position[columns.axis]));
}

bool needsSlice(const Shape& logical) {
    return rankOf(squeezed(logical)) == 3;
}

Plane planeOf(const Shape& shape, const Shape& logical, const Axes& centred, int sliceAxis, Index slice) {
    Plane plane{.origin = Position(shape.size())};
    Axes spanned = allAxes(rankOf(shape));
    std::erase_if(spanned, [&](int axis) { return logical[axis] == 1; });
    if (spanned.empty())
        spanned = {rankOf(shape) - 1};
    if (needsSlice(logical)) {
        sliceAxis = std::clamp(sliceAxis, 0, 2);
        plane.origin[sliceAxis] = std::clamp<Index>(slice, 0, shape[sliceAxis] - 1);
        std::erase(spanned, sliceAxis);
    }
    const auto displayed = [&](int axis) {
        return PlaneAxis{axis, shape[axis], std::ranges::count(centred, axis) > 0 ? -(shape[axis] / 2) : 0};
    };
    plane.columns = displayed(spanned.back());
    if (spanned.size() == 2)
        plane.rows = displayed(spanned.front());
    return plane;
}

Array cellsOf(const Array& array, const Plane& plane) {
    const Shape shape{plane.rows.length, plane.columns.length};
    if (elementCount(shape) == array.size())
        return array.reshaped(shape);
    const Shape strides = stridesOf(array.shape());
    const Index first = offsetOf(plane.origin, array.shape());
    const Index rowStride = plane.isLine() ? 0 : strides[plane.rows.axis];
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> cells(shape);
        for (Index row = 0; row < shape[0]; ++row)
            for (Index column = 0; column < shape[1]; ++column)
                cells[row * shape[1] + column] = values[first + row * rowStride + column * strides[plane.columns.axis]];
        return cells.finish();
    });
}

} // namespace ffti
