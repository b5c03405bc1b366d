#include "core/tools/shape_list.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>
#include <set>

namespace ffti {
namespace {

struct Step {
    Index factor = 1;
    Index addend = 0;
};

/// A shape whose lengths may be powers.
struct Endpoint {
    Shape shape;
    /// For each axis; 1 where the length is a plain number.
    std::vector<Index> bases;
};

Endpoint parseEndpoint(std::string_view text) {
    const std::string what = fmt::format("each length of '{}' (write sizes like 64, 64x64 or 2^4..2^20)", text);
    Endpoint end;
    for (const auto piece : split(text, "xX")) {
        const auto caret = piece.find('^');
        const Index base = parseInteger(piece.substr(0, caret), what);
        const Index exponent = caret == piece.npos ? 1 : parseInteger(piece.substr(caret + 1), what);
        if (base < 1 || exponent < 0)
            throw Error("the size '{}' has a length below 1", text);
        Index length = 1;
        for (Index i = 0; i < exponent && base > 1; ++i)
            if (__builtin_mul_overflow(length, base, &length) || length > maxElements)
                throw Error("the size '{}' is too large: the limit is 2^40 elements", text);
        end.shape.push_back(length);
        end.bases.push_back(caret == piece.npos ? 1 : base);
    }
    if (rankOf(end.shape) > maxRank)
        throw Error("the size '{}' has {} axes: the limit is {}", text, end.shape.size(), maxRank);
    elementCount(end.shape);
    return end;
}

Step parseStep(std::string_view text) {
    const bool multiplies = text.starts_with('x') || text.starts_with('X');
    const Index amount = parseInteger(text.substr(multiplies ? 1 : 0), "a range's step (write it like :10 or :x2)");
    if (amount < (multiplies ? 2 : 1) || amount > maxElements)
        throw Error("the step '{}' doesn't move through a range: add at least 1, or multiply by at least 2", text);
    return multiplies ? Step{.factor = amount} : Step{.addend = amount};
}

/// Calls add(shape) for each shape of "FIRST..LAST" or "FIRST..LAST:STEP".
template <typename Add>
void expandRange(std::string_view text, Add add) {
    const auto dots = text.find("..");
    const auto colon = text.find(':', dots);
    const Endpoint first = parseEndpoint(text.substr(0, dots));
    const Shape last = parseEndpoint(text.substr(0, colon).substr(dots + 2)).shape;
    if (!std::ranges::equal(first.shape, last, std::less_equal{}))
        throw Error("the range '{}' must run from a smaller size to a larger one with as many axes", text);
    std::vector<Step> steps;
    for (const Index base : first.bases)
        steps.push_back(colon != text.npos ? parseStep(split(text.substr(colon + 1), "").front())
                        : base > 1         ? Step{.factor = base}
                                           : Step{.addend = 1});
    for (Shape shape = first.shape;;) {
        add(shape);
        if (shape == last)
            return;
        for (int axis = 0; axis < rankOf(shape); ++axis) {
            if (first.shape[axis] == last[axis])
                continue;
            if (shape[axis] > (last[axis] - steps[axis].addend) / steps[axis].factor)
                return;
            shape[axis] = shape[axis] * steps[axis].factor + steps[axis].addend;
        }
    }
}

} // namespace

std::vector<Shape> parseShapeList(std::string_view text) {
    std::vector<Shape> shapes;
    std::set<Shape> seen;
    const auto add = [&](const Shape& shape) {
        if (seen.insert(shape).second)
            shapes.push_back(shape);
        if (std::ssize(shapes) > maxListedShapes)
            throw Error("'{}' lists more than {} sizes: give its ranges a step, such as :100 or :x2", text,
                        maxListedShapes);
    };
    for (const auto item : split(text, ",")) {
        if (item.find("..") != item.npos)
            expandRange(item, add);
        else if (!item.empty())
            add(parseEndpoint(item).shape);
    }
    if (shapes.empty())
        throw Error("no size is listed: write sizes like 64, 64x64 or 2^4..2^20");
    return shapes;
}

Axes parseAxisList(std::string_view text) {
    Axes axes;
    for (const auto piece : split(text, ", ")) {
        if (piece.empty())
            continue;
        const Index axis = parseInteger(piece, "each axis");
        if (axis < -maxRank || axis >= maxRank)
            throw Error("there is no axis {}: a shape has at most {} axes, counted from 0", axis, maxRank);
        axes.push_back(static_cast<int>(axis));
    }
    return axes;
}

Transform withShape(Transform pattern, const Shape& shape) {
    pattern.shape = shape;
    if (pattern.axes.empty())
        pattern.axes = defaultAxes(shape);
    for (int& axis : pattern.axes)
        if (axis < 0 && axis >= -pattern.rank())
            axis += pattern.rank();
    pattern.validate();
    return pattern;
}

} // namespace ffti
