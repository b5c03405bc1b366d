#pragma once

#include "core/engines/engine.h"

namespace ffti {

/// The built-in engine that the spec names, on the spec's host.
std::unique_ptr<Engine> makeRemoteEngine(const EngineSpec& spec);

/// Throws an Error that says why, unless FFT Inspector on the spec's host answers.
void requireHost(const EngineSpec& spec, const std::stop_token& stop = {});

} // namespace ffti
