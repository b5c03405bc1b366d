#include "core/experiment/round_trip.h"

#include "core/array/operations.h"
#include "core/engines/fftw_engine.h"
#include "core/experiment/spectral_mask.h"
#include "core/experiment/step_fit.h"
#include "core/signals/generate.h"
#include "core/support/parallel.h"

#include <cmath>

namespace ffti {
namespace {

/// The forward transform, unscaled, as the convolution theorem has it.
Transform plainForward(Transform transform) {
    transform.kind = transform.isReal() ? Kind::R2C : Kind::C2C;
    transform.direction = Direction::Forward;
    transform.norm = Norm::None;
    return transform;
}

Array repeatedTo(const Array& array, const Shape& shape) {
    if (array.shape() == shape)
        return array;
    return array.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> repeated(shape);
        Position position(shape.size());
        for (Index i = 0; i < repeated.size(); ++i, advance(position, shape)) {
            Index offset = 0;
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                offset = offset * array.shape()[axis] + position[axis] % array.shape()[axis];
            repeated[i] = values[offset];
        }
        return repeated.finish();
    });
}

template <typename Change>
Array withEachBin(const Array& spectrum, const Change& change) {
    return spectrum.visit([&]<typename T>(std::span<const T> bins) {
        ArrayBuilder<T> changed(spectrum.shape());
        parallelFor(changed.size(), elementGrain, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i)
                changed[i] = elementCast<T>(change(elementCast<Complex>(bins[i]), i));
        });
        return changed.finish();
    });
}

/// Each bin with a magnitude of 1. One that holds only rounding has no phase of its own, and gets 0.
Array phasesOf(const Array& spectrum, const Transform& transform) {
    const double floor = 8 * epsilonOf(transform.precision) * measureError(spectrum, spectrum).baselineRms;
    return withEachBin(spectrum, [floor](Complex bin, Index) {
        const double magnitude = std::abs(bin);
        return magnitude <= floor ? Complex(1) : bin / magnitude;
    });
}

Array combined(const Array& spectrum, const Combination& step, const Transform& transform, Engine& engine) {
    Array other = engine.run(plainForward(transform), secondSignal(step, transform)).values;
    if (step.use == Combination::Use::Phase) {
        other = phasesOf(other, transform);
        return withEachBin(spectrum, [&](Complex bin, Index i) { return std::abs(bin) * other.at(i); });
    }
    const Complex sum = step.unitSum ? other.at(0) : 1;
    if (step.unitSum && std::abs(sum) <= 8 * epsilonOf(transform.precision) * measureError(other, other).peak)
        throw Error("the kernel {} adds up to 0, so it can't be divided by its sum", nameOfSource(step.second));
    return withEachBin(spectrum, [&, factor = 1.0 / sum](Complex bin, Index i) { return bin * other.at(i) * factor; });
}

bool takesPhases(const SpectralStep& step) {
    if (const auto* combination = std::get_if<Combination>(&step))
        return combination->use == Combination::Use::Phase;
    return step == SpectralStep(Keep::Phase);
}

} // namespace

Transform undoing(const Transform& transform) {
    Transform inverse = transform.inverted();
    if (transform.norm == Norm::None)
        inverse.norm = transform.isInverse() ? Norm::Forward : Norm::Backward;
    return inverse;
}

Transform wayBack(const Transform& transform) {
    return transform.isInverse() ? transform : undoing(transform);
}

Array secondSignal(const Combination& step, const Transform& transform) {
    if (const auto* spec = std::get_if<SignalSpec>(&step.second))
        return generate(*spec, plainForward(transform));
    const auto& data = std::get<Dataset>(step.second);
    if (data.printing && (!data.printing->gaps.empty() || data.missingCount() > 0))
        throw Error("the second signal {} has cells left out: print or save all of it", data.name);
    if (data.values.isComplex() && transform.isReal())
        throw Error("the second signal {} is complex, and this transform's signal is real: choose C2C", data.name);
    const std::optional<Shape> placed = inRankOf(data.values.shape(), transform);
    if (!placed)
        throw Error("the second signal {} is {}, which has more axes than {} transforms", data.name,
                    formatShape(data.values.shape()), transform.describe());
    const Array values = data.values.reshaped(*placed);
    Shape shape = transform.shape;
    for (int axis = 0; axis < transform.rank(); ++axis) {
        if (values.shape()[axis] > shape[axis] && step.use == Combination::Use::Convolution)
            throw Error("the kernel {} is {}, and doesn't fit in {}: zero-pad the signal", data.name,
                        formatShape(values.shape()), formatShape(transform.shape));
        if (values.shape()[axis] == 1 && !transform.transforms(axis))
            shape[axis] = 1;
    }
    return repeatedTo(resized(values, shape), transform.shape);
}

Array shaped(const Array& spectrum, std::span<const SpectralStep> steps, const Transform& transform, Engine& engine) {
    Array result = converted(spectrum, complexType(spectrum.precision()));
    for (auto step = steps.begin(); step != steps.end();) {
        if (const auto end = std::find_if_not(step, steps.end(), isMask); end != step) {
            result = SpectralMask({step, end}, transform).appliedTo(result);
            step = end;
            continue;
        }
        if (const auto* combination = std::get_if<Combination>(&*step))
            result = combined(result, *combination, transform, engine);
        else if (std::get<Keep>(*step) == Keep::Phase)
            result = phasesOf(result, transform);
        else
            result = withEachBin(result, [](Complex bin, Index) { return Complex(std::abs(bin)); });
        // Taking phases magnifies the rounding of weak bins, which then differ from their partners on the edges.
        if (takesPhases(*step) && transform.kind == Kind::R2C && !breaksSymmetry({steps.begin(), step}))
            result = repairedHermitian(result, transform);
        ++step;
    }
    return result;
}

EngineSpec returningEngine(const Comparison& comparison, SideId side) {
    const Side& own = comparison.experiment.side(side);
    return own.isUsers() || comparison.side(side).recorded ? engines::fftw : *own.engine();
}

Array spectrumOf(const Comparison& comparison, SideId side) {
    const Transform& transform = comparison.transform();
    if (!transform.isInverse())
        return comparison.side(side).values();
    if (comparison.input)
        return comparison.input->values;
    return engine(engines::fftw).run(undoing(transform), comparison.side(side).values()).values;
}

Array returnedSignal(const Comparison& comparison, SideId side) {
    const Transform& transform = comparison.transform();
    Engine& returning = engine(returningEngine(comparison, side));
    const Array spectrum = shaped(spectrumOf(comparison, side), comparison.experiment.steps, transform, returning);
    return returning.run(wayBack(transform), spectrum).values;
}

Array returnedThrough(const SpectralMask& mask, const Array& spectrum, const Transform& transform,
                      const EngineSpec& by) {
    Transform back = wayBack(transform);
    if (by != engines::fftw)
        return engine(by).run(back, mask.appliedTo(spectrum)).values;
    const Array masked = converted(mask.appliedTo(spectrum, back.scale()), back.inputType());
    back.norm = Norm::None;
    return runFftwOverwriting(back, masked);
}

Experiment returnExperiment(const Comparison& comparison) {
    const Experiment& experiment = comparison.experiment;
    const EngineSpec a = returningEngine(comparison, SideId::A);
    const EngineSpec b = returningEngine(comparison, SideId::B);
    const Transform back = wayBack(experiment.transform);
    const Array spectrum = shaped(spectrumOf(comparison, SideId::A), experiment.steps, experiment.transform, engine(a));
    return {.signal = Signal{Dataset{converted(spectrum, back.inputType()), "Shaped spectrum", {}}},
            .transform = back,
            .a = {a},
            .b = {b},
            .fixFor = experiment.fixFor,
            .criteria = {.tolerance = experiment.criteria.tolerance},
            .sampleRate = experiment.sampleRate};
}

} // namespace ffti
