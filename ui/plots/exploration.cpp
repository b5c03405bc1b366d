#include "ui/plots/exploration.h"

#include "core/analysis/envelope.h"
#include "core/analysis/tolerance.h"
#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/input.h"
#include "core/teaching/domains.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/plot_cache.h"

#include <tuple>

namespace ffti {
namespace {

/// The scene with a cache that lasts only while the key stays the same, for what changes within one comparison.
template <typename Key>
Scene sceneFor(Scene scene, const std::string& slot, const Key& key) {
    scene.cache = scene.cache->get(slot, key, newPlotCache);
    return scene;
}

Scene sceneAfter(const Scene& scene, const std::string& slot, const Steps& steps) {
    return sceneFor(scene, slot, std::pair(scene.view.side, steps));
}

Array realIfItIs(const Array& signal, const Transform& transform) {
    if (!isRealToRounding(signal, 4 * roundingTolerance(transform)))
        return signal;
    return converted(signal, realType(signal.precision()));
}

FieldPtr exploredSignalField(const Scene& scene) {
    const std::string name = "explored signal " + nameOf(scene.view.side);
    const Dataset signal = scene.cache->get(name, 0, [&] {
        Dataset data = wholeDomain(scene, Domain::Signal);
        data.values = realIfItIs(data.values, scene.transform());
        return data;
    });
    return arrayField(scene, name, Domain::Signal, signal);
}

FieldPtr exploredSpectrumField(const Scene& scene, const Array& stored) {
    const Transform& transform = scene.transform();
    if (exploredShape(transform, scene.view) == stored.shape())
        return arrayField(scene, "stored", Domain::Spectrum, {stored, {}, {}});
    const Array whole = scene.cache->get("whole", 0, [&] { return fullSpectrum(stored, transform); });
    return arrayField(scene, "whole", Domain::Spectrum, {whole, {}, {}});
}

bool sharpens(const SpectralStep& step) {
    const auto* filter = std::get_if<Filter>(&step);
    return filter != nullptr && filter->kind == FilterKind::Sharpen;
}

/// The steps before the masks at the end of the list are done. A drag changes only those masks.
struct MaskedSpectrum {
    /// Its cache lasts while all the steps stay the same.
    Scene scene;
    Array unmasked;
    /// Null if the list ends with no mask.
    std::shared_ptr<const SpectralMask> mask;

    Array values() const {
        return scene.cache->get("spectrum", 0, [&] { return mask ? mask->appliedTo(unmasked) : unmasked; });
    }
};

Dataset returnedBy(SideId side, const MaskedSpectrum& spectrum) {
    const Transform& transform = spectrum.scene.transform();
    return spectrum.scene.cache->get("returned by " + nameOf(side), 0, [&] {
        const EngineSpec id = returningEngine(*spectrum.scene.comparison, side);
        const Array values = spectrum.mask ? returnedThrough(*spectrum.mask, spectrum.unmasked, transform, id)
                                           : engine(id).run(wayBack(transform), spectrum.unmasked).values;
        return Dataset{realIfItIs(values, transform), titleOf(id), {}};
    });
}

bool mayBelongToNoRealSignal(const Comparison& comparison) {
    return comparison.transform().isReal() && (breaksSymmetry(comparison.experiment.steps) || comparison.hermitian);
}

/// While a mask is dragged over a large spectrum, single precision halves the time of each frame.
bool isDrafted(const Scene& scene) {
    constexpr Index fewestCells = 1 << 18;
    const Comparison& comparison = *scene.comparison;
    if (!scene.isDraft || elementCount(scene.transform().shape) < fewestCells)
        return false;
    const bool floatsHoldIt = comparison.norms.peak > 1e-20 && comparison.norms.peak < 1e20;
    return floatsHoldIt && !mayBelongToNoRealSignal(comparison) &&
           returningEngine(comparison, scene.view.side) == engines::fftw;
}

/// `lasting` is a scene whose cache outlives the masks.
Dataset draftOf(const MaskedSpectrum& spectrum, const Scene& lasting) {
    Transform transform = lasting.transform();
    transform.precision = Precision::Single;
    const Array floats =
        lasting.cache->get("in single", 0, [&] { return converted(spectrum.unmasked, ElementType::Complex64); });
    return spectrum.scene.cache->get("draft", 0, [&] {
        const Array values = returnedThrough(*spectrum.mask, floats, transform, engines::fftw);
        return Dataset{realIfItIs(values, transform), titleOf(engines::fftw), {}};
    });
}

bool belongsToNoRealSignal(const MaskedSpectrum& spectrum) {
    const Scene& scene = spectrum.scene;
    if (!mayBelongToNoRealSignal(*scene.comparison))
        return false;
    return scene.cache->get("broken", 0, [&] { return !checkHermitian(spectrum.values(), scene.transform()).holds(); });
}

} // namespace

Exploration explorationOf(const Scene& scene) {
    const Comparison& comparison = *scene.comparison;
    const Transform& transform = scene.transform();
    const Steps& steps = comparison.experiment.steps;
    const SideId side = scene.view.side;
    Engine& shaping = engine(returningEngine(comparison, side));

    const auto firstMask = std::find_if_not(steps.rbegin(), steps.rend(), isMask).base();
    const Steps earlier(steps.begin(), firstMask);
    const Steps masks(firstMask, steps.end());
    const Scene first = sceneAfter(scene, "before the steps", {});
    const Scene middle = sceneAfter(scene, "before the masks", earlier);
    const bool drafts = !masks.empty() && isDrafted(scene);
    const Scene last = sceneFor(scene, "after the steps", std::tuple(side, steps, drafts));
    const Array plain =
        first.cache->get("spectrum", 0, [&] { return shaped(spectrumOf(comparison, side), {}, transform, shaping); });
    const Array unmasked = middle.cache->get("spectrum", 0, [&] { return shaped(plain, earlier, transform, shaping); });
    MaskedSpectrum masked{last, unmasked, nullptr};
    if (!masks.empty())
        masked.mask =
            last.cache->get("mask", 0, [&] { return std::make_shared<const SpectralMask>(masks, transform); });

    Exploration result{.signal = exploredSignalField(scene)};
    if (result.isLine()) {
        result.spectrum = exploredSpectrumField(first, plain);
        result.shaped = steps.empty() ? nullptr : exploredSpectrumField(last, masked.values());
    } else if (std::ranges::any_of(masks, sharpens)) {
        result.spectrum = exploredSpectrumField(last, masked.values());
    } else {
        result.spectrum = exploredSpectrumField(middle, unmasked);
        result.mask = masked.mask;
    }

    const Dataset returned = drafts ? draftOf(masked, middle) : returnedBy(side, masked);
    result.returned = arrayField(last, "returned", Domain::Signal, returned);
    result.error =
        last.cache->get("error", 0, [&] { return measureError(returned.values, result.signal->a.values).relativeL2; });
    if (belongsToNoRealSignal(masked))
        result.engines =
            pairField(last, "engines", Domain::Signal, returnedBy(SideId::A, masked), returnedBy(SideId::B, masked));
    return result;
}

FieldPtr removedField(const Exploration& exploration) {
    const Scene& after = exploration.returned->scene;
    const Array removed = after.cache->get(
        "removed", 0, [&] { return differenceOf(exploration.signal->a.values, exploration.returned->a.values); });
    return arrayField(after, "removed", Domain::Signal, {removed, {}, {}});
}

FieldPtr secondSignalField(const Scene& scene) {
    const Combination* step = nullptr;
    for (const SpectralStep& each : scene.comparison->experiment.steps)
        if (const auto* combination = std::get_if<Combination>(&each))
            step = combination;
    if (step == nullptr)
        return nullptr;
    const Scene own = sceneFor(scene, "second signal", *step);
    const Array values = own.cache->get(
        "values", 0, [&] { return realIfItIs(secondSignal(*step, scene.transform()), scene.transform()); });
    return arrayField(own, "second", Domain::Signal, {values, nameOfSource(step->second), {}});
}

FieldPtr sourceField(const Scene& scene) {
    const auto& signal = scene.comparison->experiment.signal;
    if (!signal || !signal->segment || scene.transform().isInverse())
        return nullptr;
    const Dataset source = scene.cache->get("source", 0, [&] { return sourceOf(*signal, scene.transform()); });
    Field field = *arrayField(scene, "source", Domain::Signal, source);
    field.grid = sourceGrid(scene.comparison->experiment, scene.view);
    return std::make_shared<const Field>(std::move(field));
}

Scene pinnedScene(const Scene& scene, std::size_t pin) {
    const Pin& settings = scene.comparison->experiment.pins.at(pin);
    Scene pinned = sceneFor(scene, fmt::format("pin {}", pin), settings);
    pinned.comparison = pinned.cache->get("comparison", 0, [&] {
        return evaluate({.signal = settings.signal,
                         .transform = settings.transform,
                         .b = {engines::fftw},
                         .sampleRate = settings.sampleRate,
                         .steps = settings.steps});
    });
    pinned.view.sampleRate = settings.sampleRate;
    return pinned;
}

} // namespace ffti
