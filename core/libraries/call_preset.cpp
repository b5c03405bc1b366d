#include "core/libraries/call_preset.h"

#include <algorithm>

namespace ffti {

Axes CallPreset::axesFor(const Shape& shape) const {
    Axes axes = allAxes(rankOf(shape));
    const int two = std::min(2, rankOf(shape));
    const auto isLong = [&](int axis) { return shape[axis] > 1; };
    const bool takesAll = axisRule == AxisRule::All || axisRule == AxisRule::AllFirstHalved;
    if (takesAll && rankOf(shape) > maxTransformedAxes) {
        // Along an axis of length 1 a transform does nothing, unless that is the halved one.
        const int halved = axisRule == AxisRule::All ? axes.back() : axes.front();
        std::erase_if(axes, [&](int axis) { return !isLong(axis) && axis != halved; });
        if (kind == Kind::C2C && axes.size() > 1 && !isLong(halved))
            std::erase(axes, halved);
    }
    switch (axisRule) {
    case AxisRule::AllFirstHalved:
        return {axes.rbegin(), axes.rend()};
    case AxisRule::First:
        return {axes.front()};
    case AxisRule::FirstTwo:
        return {axes.begin(), axes.begin() + two};
    case AxisRule::FirstLongerThanOne: {
        const auto longer = std::ranges::find_if(axes, isLong);
        return {longer == axes.end() ? axes.front() : *longer};
    }
    case AxisRule::Last:
        return {axes.back()};
    case AxisRule::LastTwo:
        return {axes.end() - two, axes.end()};
    case AxisRule::LastLongerThanOne: {
        const auto longer = std::find_if(axes.rbegin(), axes.rend(), isLong);
        return {longer == axes.rend() ? axes.back() : *longer};
    }
    case AxisRule::All:
        break;
    }
    return axes;
}

} // namespace ffti
