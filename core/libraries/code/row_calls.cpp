#include "core/libraries/code/row_calls.h"

#include "core/libraries/code/syntax.h"

namespace ffti::libraries {
namespace {

/// The axes along which rows have to be transformed. There is at least one.
Axes rowAxes(const Transform& transform) {
    Axes axes = effectiveAxes(transform);
    const bool halvesShortAxis = transform.isReal() && transform.shape[transform.halvedAxis()] == 1;
    if (axes.empty() || halvesShortAxis)
        axes.push_back(transform.halvedAxis());
    return axes;
}

std::string passesInWords(const Transform& transform) {
    if (transform.kind == Kind::R2C)
        return fmt::format("make real transforms along axis {}, then complex ones along each other transformed axis",
                           transform.halvedAxis());
    if (transform.kind == Kind::C2R)
        return fmt::format("make real transforms along axis {}, after complex ones along each other transformed axis",
                           transform.halvedAxis());
    return "transform the rows along each of these axes in turn";
}

} // namespace

LibraryCall rowByRow(const Transform& transform, std::string_view title, LibraryCall (*rowCall)(const Transform&)) {
    const Axes axes = rowAxes(transform);
    if (axes.size() > 1)
        return {.note = fmt::format("With {}'s calls for one row, {}.", title, passesInWords(transform))};

    Transform row = transform;
    row.shape = Shape{transform.shape[axes.front()]};
    row.axes = Axes{0};
    row.placement = Placement::OutOfPlace;
    LibraryCall call = rowCall(row);
    if (call.code.empty() || row.length() == elementCount(transform.shape))
        return call;
    const std::string loop =
        fmt::format("With each row along axis {} as x, that is {}.", axes.front(), quotedCode(call.code));
    return {.note = sentences({loop, call.note})};
}

} // namespace ffti::libraries
