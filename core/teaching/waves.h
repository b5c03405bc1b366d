#pragma once

#include "core/experiment/experiment.h"

// What lies between the samples of a line. Each wave has `factor` values to a sample, and starts at sample 0.
namespace ffti {

/// The wave that the signal's samples were taken from, cut and windowed as they are. Empty if there is none, as for
/// loaded data and noise.
std::vector<Complex> waveBehind(const Signal& signal, const Transform& transform, Index factor);

/// The wave through these samples that holds no frequency above half the sample rate.
std::vector<Complex> slowestWaveThrough(const Array& samples, Index factor);

} // namespace ffti
