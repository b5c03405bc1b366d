#pragma once

#include "core/experiment/experiment.h"
#include "core/libraries/fft_library.h"

// Edits that make an experiment follow a library's call.
namespace ffti {

/// Sets the transform, the fix's library, and the layout of each array that can be in the call's own.
void applyCallPreset(Experiment& experiment, const CallPreset& preset);

/// Where the call takes a packed spectrum, replaces each such input by the half spectrum that C2R takes.
void unpackInputs(Experiment& experiment, const CallPreset& preset);

/// False if there is no signal.
bool isComplex(const std::optional<Signal>& signal);

} // namespace ffti
