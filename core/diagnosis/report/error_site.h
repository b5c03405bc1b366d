#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// Output cells that are off by more than is allowed: the worst few, and an even sample of the others.
std::vector<Index> differingCells(const Trial& intended);

/// Where most of the error lies, as a sentence and as cells.
Highlight errorSiteOf(const Trial& intended);

} // namespace ffti::causes
