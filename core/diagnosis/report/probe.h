#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// The tied trials, less those that only restate an earlier one. Where several are left, sets a probe that tells them
/// apart.
std::vector<const Trial*> distinctTies(std::span<const Trial> ties, std::optional<Probe>& probe);

/// An input on which a chain that fits, but isn't proved, would be proved or refuted.
Probe probeTesting(const Trial& candidate);

} // namespace ffti::causes
