#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"
#include "core/signals/signal_spec.h"

namespace ffti {

/// The transform's input, in its shape and type. For C2R that is the stored half of the logical grid, so `random`
/// is an unconstrained half spectrum and `hermitian` a valid one.
Array generate(const SignalSpec& spec, const Transform& transform);

} // namespace ffti
