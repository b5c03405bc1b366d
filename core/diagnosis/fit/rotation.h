#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// The circular shift that makes `seen` a multiple of `meant`, going by a few of its largest values.
std::optional<Coordinates> rotationBetween(const View& meant, const View& seen, const Form& form);

/// Whether the first few large bins of a complex result have the magnitudes predicted, up to a common factor.
bool keepsMagnitudes(const Trial& trial);

/// The circular shift of a complex or R2C plan's input that best accounts for the observed phases, if the magnitudes
/// are in proportion. A few known bins are enough.
std::optional<Coordinates> delayOf(const Trial& trial);

} // namespace ffti::causes
