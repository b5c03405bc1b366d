#pragma once

#include "core/experiment/assessment.h"

// What the verdict panel and the reports both say.
namespace ffti {

bool comparesOwnResult(const Experiment& experiment);

/// The diagnosis's headline. But where two engines agree it names them, so that nobody takes that for a check of a
/// result of their own.
std::string headlineOf(const Comparison& comparison, const Diagnosis& diagnosis);

/// As a candidate, and not as a cause.
std::string describeNearest(const Explanation& nearest);

} // namespace ffti
