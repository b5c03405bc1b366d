#include "core/experiment/input.h"

#include "core/analysis/hermitian.h"
#include "core/array/cells.h"
#include "core/array/operations.h"
#include "core/signals/generate.h"

namespace ffti {
namespace {

Dataset inShape(Dataset data, const Transform& transform) {
    const Shape shape = transform.inputShape();
    if (data.printing && (!data.printing->gaps.empty() || data.missingCount() > 0))
        throw Error("the input {} has cells left out, so it can't be transformed: print or save all of it", data.name);
    if (data.values.size() != elementCount(shape))
        throw Error("the input {} is {}, and {} takes {}: correct the shape", data.name,
                    formatShape(data.values.shape()), transform.describe(), formatShape(shape));
    data.values = data.values.reshaped(shape);
    if (data.printing)
        data.printing->lastDigit = data.printing->lastDigit.reshaped(shape);
    return data;
}

Array cutOut(const Array& whole, const SignalSegment& segment) {
    return whole.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> part(segment.lengths);
        const Index width = segment.lengths.back();
        for (Index offset = 0; offset < part.size(); offset += width) {
            Position start = positionOf(offset, segment.lengths);
            std::ranges::transform(start, segment.first, start.begin(), std::plus());
            std::copy_n(&values[offsetOf(start, whole.shape())], width, &part[offset]);
        }
        return part.finish();
    });
}

} // namespace

Transform beforePadding(const Signal& signal, const Transform& transform) {
    Transform unpadded = transform;
    if (signal.padding != 1 && transform.kind == Kind::C2R)
        throw Error("zero-padding applies to a signal, not to the half spectrum that C2R takes");
    for (const int axis : transform.axes) {
        if (signal.padding < 1 || transform.shape[axis] % signal.padding != 0)
            throw Error("the length {} is not {} times a whole number, as the zero-padding needs",
                        transform.shape[axis], signal.padding);
        unpadded.shape[axis] /= signal.padding;
    }
    if (!signal.segment)
        return unpadded;
    if (transform.kind == Kind::C2R)
        throw Error("a segment is part of a signal, not of the half spectrum that C2R takes");
    if (unpadded.shape != signal.segment->lengths)
        throw Error("the segment is {}, and {} takes {}", formatShape(signal.segment->lengths), transform.describe(),
                    formatShape(unpadded.shape));
    unpadded.shape = signal.segment->whole;
    return unpadded;
}

Dataset sourceOf(const Signal& signal, const Transform& transform) {
    transform.validate();
    const Transform unpadded = beforePadding(signal, transform);
    if (const auto* spec = std::get_if<SignalSpec>(&signal.source))
        return {generate(*spec, unpadded), spec->text(), {}};
    return inShape(std::get<Dataset>(signal.source), unpadded);
}

Dataset inputOf(const Signal& signal, const Transform& transform) {
    Dataset input = sourceOf(signal, transform);
    if (signal.segment)
        input = withCellsMoved(input, [&](const Array& whole) { return cutOut(whole, *signal.segment); });
    input.values = resized(windowed(input.values, signal.window, transform.axes), transform.inputShape());
    if (input.printing)
        input.printing->lastDigit = resized(input.printing->lastDigit, transform.inputShape());
    if (transform.kind == Kind::C2R) {
        input.values = converted(input.values, complexType(input.values.precision()));
        if (signal.repaired)
            input.values = repairedHermitian(input.values, transform);
    }
    return input;
}

Shape evenShapeOfHalf(Shape half, int halvedAxis) {
    half.at(halvedAxis) = std::max<Index>(1, 2 * (half.at(halvedAxis) - 1));
    return half;
}

} // namespace ffti
