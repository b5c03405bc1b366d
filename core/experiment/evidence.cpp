#include "core/experiment/evidence.h"

#include "core/experiment/input.h"
#include "core/libraries/fft_library.h"

namespace ffti {

Transform transformOf(const Experiment& experiment, SideId side) {
    Transform transform = experiment.transform;
    if (const auto* own = std::get_if<OwnResult>(&experiment.side(side).source))
        transform.precision = own->storage.precision.value_or(transform.precision);
    return transform;
}

std::string fixLibraryOf(const Experiment& experiment, SideId side) {
    if (!experiment.fixFor.empty())
        return experiment.fixFor;
    const auto* engine = std::get_if<EngineSpec>(&experiment.side(side).source);
    if (engine != nullptr && !isUsersCode(*engine) && libraryNamed(engine->id) != nullptr)
        return engine->id;
    return std::string(genericLibrary);
}

bool isPlainReference(const Comparison& comparison, SideId side) {
    const Side& declared = comparison.experiment.side(side);
    return declared.runs(engines::reference) && declared.planted.empty() && !comparison.side(side).counterpart;
}

Evidence evidenceFor(const Comparison& comparison, SideId side) {
    const Experiment& experiment = comparison.experiment;
    const SideResult& other = comparison.side(otherSide(side));
    Evidence evidence{.transform = transformOf(experiment, side),
                      .input = other.counterpart ? std::nullopt : comparison.input,
                      .observed = comparison.side(side).observed,
                      .fixFor = fixLibraryOf(experiment, side)};
    evidence.criteria = experiment.appliedCriteria();
    const auto* own = std::get_if<OwnResult>(&experiment.side(side).source);
    evidence.observedWasRearranged =
        own != nullptr && (own->storage.isDeclared() || !experiment.side(side).undone.empty());
    if (own != nullptr && own->input && !other.counterpart)
        evidence.input = inputOf(Signal{*own->input}, evidence.transform);
    else if (!evidence.input || isPlainReference(comparison, otherSide(side)))
        evidence.expected = other.data;
    if (!evidence.input && transformOf(experiment, otherSide(side)).precision == Precision::Single)
        evidence.transform.precision = Precision::Single;
    return evidence;
}

} // namespace ffti
