#pragma once

#include "core/diagnosis/diagnosis.h"

namespace ffti {

/// What "Show me" can point at, the most telling first: the cause's cells, or where the error sits, and what was
/// measured. One with no cells holds for all cells alike, and is shown by B / A. `chosen` may be null.
std::vector<Highlight> findingsOf(const Diagnosis& diagnosis, const Explanation* chosen, Index resultCells);

} // namespace ffti
