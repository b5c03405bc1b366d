#pragma once

#include "core/experiment/experiment.h"
#include "core/support/progress.h"
#include "core/tools/measured_error.h"

namespace ffti {

struct SweepRequest {
    /// All but the shape and the precision. Its axes are those that withShape takes.
    Transform pattern;
    std::vector<Shape> shapes;
    std::vector<Precision> precisions{Precision::Single, Precision::Double};
    /// Empty means every engine that can run.
    std::vector<EngineSpec> engines;
    SignalSpec signal = SignalSpec::parse("random");
};

/// One engine at one size and precision.
struct SweepPoint {
    Transform transform;
    SignalSpec signal;
    EngineSpec engine = engines::fftw;
    /// The engine's version and card.
    std::string detail;
    /// A C2R input that isn't a valid half spectrum.
    bool nonHermitian = false;
    /// Against the reference.
    MeasuredError measured;
    /// The plan of the first run; the transfer and the transform at their best over a few runs.
    Timing timing;
    /// Why it couldn't run, such as want of memory. Then it has no error or times.
    std::string failure;

    bool operator==(const SweepPoint&) const = default;
};

using Sweep = std::vector<SweepPoint>;

/// Throws an Error, before any work, if an engine can't run or a shape doesn't suit the axes; or Cancelled.
Sweep runSweep(const SweepRequest& request, const Progress& progress = {});

/// The point's case: its engine beside FFTW, or FFTW beside the reference.
Experiment experimentOf(const SweepPoint& point);

/// "cuFFT, single"
std::string seriesOf(const SweepPoint& point);

/// What the sweep found, a sentence each: who departs from the reference at which sizes, and what couldn't run.
std::vector<std::string> findingsOf(const Sweep& sweep);

} // namespace ffti
