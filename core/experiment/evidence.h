#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/comparison.h"

namespace ffti {

/// The experiment's transform, in the precision that this side ran in.
Transform transformOf(const Experiment& experiment, SideId side);

/// The library that a fix for this side is worded for: the one chosen, else the side's engine, else the generic one.
std::string fixLibraryOf(const Experiment& experiment, SideId side);

/// Whether the side is the reference engine's result as it came.
bool isPlainReference(const Comparison& comparison, SideId side);

/// What is known about one side: against its input where it has one, else against the other side.
Evidence evidenceFor(const Comparison& comparison, SideId side);

} // namespace ffti
