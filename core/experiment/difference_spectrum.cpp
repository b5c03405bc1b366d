#include "core/experiment/difference_spectrum.h"

#include "core/analysis/envelope.h"
#include "core/array/operations.h"

namespace ffti {

Array differenceSpectrum(const Comparison& comparison) {
    Transform forward = Transform::of(Kind::R2C, comparison.transform().shape);
    forward.axes = comparison.transform().axes;
    forward.norm = Norm::Ortho;
    const Array difference =
        converted(differenceOf(comparison.a.values(), comparison.b.values()), ElementType::Float64);
    return engine(engines::fftw).run(forward, difference).values;
}

} // namespace ffti
