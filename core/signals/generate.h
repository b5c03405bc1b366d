#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"
#include "core/signals/signal_spec.h"

namespace ffti {

/// The transform's input, in its shape and type. For C2R that is the stored half of the logical grid, so `random`
/// is an unconstrained half spectrum and `hermitian` a valid one.
Array generate(const SignalSpec& spec, const Transform& transform);

/// Throws the Error that generate would, without making the array.
void checkSpec(const SignalSpec& spec, const Transform& transform);

/// The wave that a line of that length samples, at places that need not be whole. Empty if a term exists only at its
/// samples, as noise does.
std::vector<Complex> continuousWave(const SignalSpec& spec, Index length, std::span<const double> places);

} // namespace ffti
