#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"
#include "core/signals/signal_spec.h"

#include <optional>

namespace ffti {

/// What a C2C or R2C transform of generate(spec, transform) must give, by formula and in double precision.
/// Waves with a `k` and no phase, impulses, constants, boxes and their sums have one. Other signals, and C2R, give
/// nothing.
std::optional<Array> closedFormSpectrum(const SignalSpec& spec, const Transform& transform);

} // namespace ffti
