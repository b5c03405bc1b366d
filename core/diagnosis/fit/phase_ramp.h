#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// The frequency that bin k of n stands for. For a whole number of samples it makes no difference.
/// Saved experiments hold these by number.
enum class Frequencies {
    NyquistNegative, ///< k/n, less 1 from n/2 on, as fftfreq has it.
    NyquistPositive, ///< k/n, less 1 past n/2, as rfftfreq has it.
    Unsigned,        ///< k/n throughout.
};

/// What a delay of the signal does to its spectrum.
struct PhaseRamp {
    Frequencies frequencies = Frequencies::NyquistNegative;
    /// In samples, by axis.
    std::array<double, maxRank> delays{};
};

/// The step that applies the ramp to the plan's spectrum: the input of C2R, and the result of any other.
Step turningPhases(const PhaseRamp& ramp, const Transform& plan);

/// The ramps that the trial's observed phases follow closely, unless their delays are whole numbers.
std::vector<PhaseRamp> fractionalDelaysOf(const Trial& trial);

/// A bin, and by how much its phase was turned.
struct PhaseSample {
    Coordinates bin{};
    /// In radians.
    double angle = 0;
    double weight = 1;
};

struct FittedRamp {
    PhaseRamp ramp;
    /// The weighted RMS of the angles that are left.
    double residual = 0;
};

FittedRamp fitPhaseRamp(std::vector<PhaseSample> samples, const Transform& plan, Frequencies frequencies);

} // namespace ffti::causes
