#include "core/engines/trailing_axes.h"

#include "core/array/operations.h"

namespace ffti {

EngineResult withTrailingAxes(const Transform& transform, const Array& input,
                              const std::function<EngineResult(const Transform&, const Array&)>& routine) {
    Axes order = allAxes(transform.rank());
    std::erase_if(order, [&](int axis) { return transform.transforms(axis); });
    order.insert(order.end(), transform.axes.begin(), transform.axes.end());
    const Axes newPlace = inverseOrder(order);

    Transform moved = transform;
    std::ranges::transform(order, moved.shape.begin(), [&](int axis) { return transform.shape[axis]; });
    std::ranges::transform(transform.axes, moved.axes.begin(), [&](int axis) { return newPlace[axis]; });
    EngineResult result = routine(moved, transposed(input, order));
    result.values = transposed(result.values, newPlace);
    return result;
}

} // namespace ffti
