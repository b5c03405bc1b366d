#include "core/experiment/call_edits.h"

#include "core/experiment/edits.h"
#include "core/libraries/call_data.h"

#include <algorithm>

namespace ffti {
namespace {

Dataset* loadedInput(Experiment& experiment) {
    return experiment.signal ? std::get_if<Dataset>(&experiment.signal->source) : nullptr;
}

std::vector<OwnResult*> ownResults(Experiment& experiment) {
    std::vector<OwnResult*> results;
    for (const SideId side : {SideId::B, SideId::A})
        if (auto* own = std::get_if<OwnResult>(&experiment.side(side).source))
            results.push_back(own);
    return results;
}

Kind kindFor(const CallPreset& preset, Experiment& experiment) {
    const std::vector<OwnResult*> results = ownResults(experiment);
    const Dataset* result = results.empty() ? nullptr : &results.front()->data;
    // A half spectrum is complex, but it may be this very call's packed input, unpacked.
    const bool staysC2R = preset.kind == Kind::C2R && experiment.transform.kind == Kind::C2R;
    const bool complexInput = isComplex(experiment.signal) && !staysC2R;
    return kindOfCall(preset, complexInput, result, elementCount(experiment.transform.shape));
}

bool isStoredAsByCall(const Storage& storage, const CallPreset& call) {
    const double scale = call.kind == Kind::R2C ? call.packedScale : 1;
    return storage.layout == call.layout && storage.scale == scale;
}

/// A layout that an earlier call brought goes with that call. One that the user declared stays.
void setStorage(OwnResult& result, const Storage& wanted, const FftLibrary* earlier) {
    const auto broughtIt = [&](const CallPreset& call) { return isStoredAsByCall(result.storage, call); };
    const bool fromEarlierCall = earlier != nullptr && std::ranges::any_of(earlier->calls, broughtIt);
    if (wanted.layout == Layout::Natural && !fromEarlierCall)
        return;
    result.storage.layout = wanted.layout;
    result.storage.scale = wanted.scale;
}

} // namespace

void applyCallPreset(Experiment& experiment, const CallPreset& preset) {
    const Kind kind = kindFor(preset, experiment);
    setKind(experiment, kind, preset.direction);
    setAxes(experiment, preset.axesFor(experiment.transform.shape));

    Transform& transform = experiment.transform;
    transform.norm = preset.norm;
    transform.precision = preset.precision.value_or(transform.precision);
    // A packed input has the signal's size, where setKind took it for a half spectrum.
    if (const Dataset* input = loadedInput(experiment); input != nullptr && kind == Kind::C2R) {
        const auto packed = packedShape(preset, *input, std::nullopt);
        if (packed && rankOf(*packed) == transform.rank())
            transform.shape = *packed;
    }
    unpackInputs(experiment, preset);

    for (OwnResult* result : ownResults(experiment))
        setStorage(*result, storageOfCall(preset, result->data, transform), libraryNamed(experiment.fixFor));
    experiment.fixFor = preset.library;
}

void unpackInputs(Experiment& experiment, const CallPreset& preset) {
    const Transform& transform = experiment.transform;
    if (transform.kind != Kind::C2R)
        return;
    const auto unpack = [&](Dataset& input) {
        if (packedShape(preset, input, transform.shape))
            input = unpackedInput(preset, input, transform);
    };
    if (Dataset* input = loadedInput(experiment))
        unpack(*input);
    for (OwnResult* result : ownResults(experiment))
        if (result->input)
            unpack(*result->input);
}

bool isComplex(const std::optional<Signal>& signal) {
    if (!signal)
        return false;
    if (const auto* spec = std::get_if<SignalSpec>(&signal->source))
        return spec->isComplex();
    return std::get<Dataset>(signal->source).values.isComplex();
}

} // namespace ffti
