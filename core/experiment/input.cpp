#include "core/experiment/input.h"

#include "core/analysis/hermitian.h"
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
    return unpadded;
}

Dataset inputOf(const Signal& signal, const Transform& transform) {
    transform.validate();
    const Transform unpadded = beforePadding(signal, transform);
    const auto* spec = std::get_if<SignalSpec>(&signal.source);
    Dataset input = spec != nullptr ? Dataset{generate(*spec, unpadded), spec->text(), {}}
                                    : inShape(std::get<Dataset>(signal.source), unpadded);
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
