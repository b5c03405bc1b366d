#include "core/teaching/domains.h"

#include "core/array/operations.h"

namespace ffti {

Dataset inputBehind(const Comparison& comparison, SideId side) {
    const Transform& transform = comparison.transform();
    const auto* own = std::get_if<OwnResult>(&comparison.experiment.side(side).source);
    if (own != nullptr && own->input && own->input->values.size() == elementCount(transform.inputShape()))
        return {own->input->values.reshaped(transform.inputShape()), own->input->name, {}};
    if (comparison.input)
        return *comparison.input;
    return {engine(engines::fftw).run(undoing(transform), comparison.side(side).values()).values, "implied", {}};
}

bool isRealToRounding(const Array& signal, double tolerance) {
    if (!signal.isComplex())
        return true;
    const ErrorNorms norms = measureError(converted(signal, realType(signal.precision())), signal);
    return norms.compared > 0 && norms.nonFiniteInOne == 0 && norms.relativeL2 <= tolerance;
}

} // namespace ffti
