#include "core/engines/fftw_engine.h"

#include "core/engines/fftw_plan.h"
#include "core/engines/trailing_axes.h"
#include "core/support/memory.h"
#include "core/support/parallel.h"
#include "core/support/stopwatch.h"

namespace ffti {
namespace {

/// One side of a transform as rows of reals, `pitch` apart.
struct Rows {
    Index count;
    Index width;
    Index pitch;

    Index size() const { return count * pitch; }
};

Rows rowsOf(const Shape& shape, ElementType type, bool padded) {
    const Index width = shape.back() * (isComplex(type) ? 2 : 1);
    return {elementCount(shape) / shape.back(), width, padded && !isComplex(type) ? 2 * halfLength(width) : width};
}

template <typename To, typename From, typename Factor>
FFTI_VECTORISED void copyScaled(const From* from, To* to, Index count, Factor factor) {
#pragma omp simd
    for (Index i = 0; i < count; ++i)
        to[i] = static_cast<To>(from[i] * factor);
}

template <typename To, typename From, typename Factor>
void copyRows(const From* from, Index fromPitch, To* to, Index toPitch, const Rows& rows, Factor factor) {
    parallelFor(rows.count, 1 + elementGrain / rows.width, [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row)
            copyScaled(from + row * fromPitch, to + row * toPitch, rows.width, factor);
    });
}

/// Takes input of `Given` reals, computes in `Real`, and returns at most double.
template <typename Real, typename Given>
EngineResult transformIn(const Transform& transform, const Array& input, const std::stop_token& stop,
                         bool keepsInput = true) {
    using Kept = std::conditional_t<std::is_same_v<Real, long double>, double, Real>;
    const bool inPlace = transform.placement == Placement::InPlace;
    const Rows in = rowsOf(transform.inputShape(), transform.inputType(), inPlace);
    const Rows out = rowsOf(transform.outputShape(), transform.outputType(), inPlace);
    const bool copiesInput = !inPlace && ((transform.kind == Kind::C2R && keepsInput) || !std::is_same_v<Real, Given>);
    const bool copiesOutput = out.pitch != out.width || !std::is_same_v<Real, Kept>;
    const std::string what = transform.describe();
    requireMemory(static_cast<double>(sizeof(Real) * (out.size() + (copiesInput ? in.size() : 0)) +
                                      sizeof(Kept) * (copiesOutput ? out.size() : 0)) +
                      fftwWorkspaceBytes(transform, sizeof(Real)),
                  what);

    Stopwatch watch;
    Timing timing;
    std::shared_ptr<std::byte> outputMemory = allocateBytes(sizeof(Real) * out.size(), what);
    const auto inputCopy = copiesInput ? allocateBytes(sizeof(Real) * in.size(), what) : nullptr;
    auto* output = reinterpret_cast<Real*>(outputMemory.get());
    // Out of place, only C2R writes to its input, and that has a copy if it is to be kept.
    auto* source = reinterpret_cast<Real*>(inPlace       ? outputMemory.get()
                                           : copiesInput ? inputCopy.get()
                                                         : const_cast<std::byte*>(input.bytes().data()));
    if (inPlace || copiesInput)
        copyRows(reinterpret_cast<const Given*>(input.bytes().data()), in.width, source, in.pitch, in, Real{1});
    timing.transfer = watch.lap();
    {
        const FftwPlan<Real> plan(transform, source, output);
        timing.plan = watch.lap();
        throwIfStopped(stop);
        plan.execute();
        timing.transform = watch.lap();
    }
    throwIfStopped(stop);

    const auto scale = static_cast<std::common_type_t<Real, double>>(transform.scale());
    auto resultMemory = copiesOutput ? allocateBytes(sizeof(Kept) * out.count * out.width, what) : outputMemory;
    if (copiesOutput || scale != 1)
        copyRows(output, out.pitch, reinterpret_cast<Kept*>(resultMemory.get()), out.width, out, scale);
    timing.transfer += watch.lap();
    const auto type = withPrecision(transform.outputType(), precisionOf(elementTypeOf<Kept>));
    return {Array(transform.outputShape(), type, std::move(resultMemory)), timing};
}

} // namespace

EngineStatus FftwEngine::findStatus(const std::stop_token& /*stop*/) {
    if (mode_ == Mode::HigherPrecision)
        return {true, fmt::format("FFTW {} in the next higher precision", fftwVersion())};
    return {true, fmt::format("FFTW {}, {} thread{}", fftwVersion(), threadCount(), threadCount() == 1 ? "" : "s")};
}

EngineResult FftwEngine::compute(const Transform& transform, const Array& input, const std::stop_token& stop) {
    const bool higher = mode_ == Mode::HigherPrecision;
    const auto routine = [&](const Transform& planned, const Array& values) {
        if (planned.precision == Precision::Single)
            return higher ? transformIn<double, float>(planned, values, stop)
                          : transformIn<float, float>(planned, values, stop);
        return higher ? transformIn<long double, double>(planned, values, stop)
                      : transformIn<double, double>(planned, values, stop);
    };
    const bool paddable = !transform.isReal() || transform.halvedAxis() == transform.rank() - 1;
    Transform planned = transform;
    // The reference has to widen its input anyway, and may as well do so into the output's buffer.
    if (higher)
        planned.placement = paddable ? Placement::InPlace : Placement::OutOfPlace;
    return planned.placement == Placement::InPlace && !paddable ? withTrailingAxes(planned, input, routine)
                                                                : routine(planned, input);
}

Array runFftwOverwriting(const Transform& transform, const Array& input) {
    Transform planned = transform;
    planned.placement = Placement::OutOfPlace;
    if (transform.precision == Precision::Single)
        return transformIn<float, float>(planned, input, {}, false).values;
    return transformIn<double, double>(planned, input, {}, false).values;
}

} // namespace ffti
