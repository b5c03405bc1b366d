#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/comparison.h"

namespace ffti {

struct Finding {
    /// One with no cells holds for all cells alike, and is shown by B / A.
    Highlight highlight;
    /// It is shown by the Stages view instead.
    bool isStage = false;
};

/// What "Show me" can point at, the most telling first: the faulty stage, the cause's cells or where the error sits,
/// and what was measured. None marks most of the cells. `chosen` may be null.
std::vector<Finding> findingsOf(const Comparison& comparison, const Diagnosis& diagnosis, const Explanation* chosen);

} // namespace ffti
