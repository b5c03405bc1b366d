#pragma once

#include "core/experiment/assessment.h"

// What the verdict panel and the reports both say.
namespace ffti {

bool comparesOwnResult(const Experiment& experiment);

/// The diagnosis's headline. But where two engines agree it names them, so that nobody takes that for a check of a
/// result of their own.
std::string headlineOf(const Comparison& comparison, const Diagnosis& diagnosis);

/// The observations, or else where the error sits, each said once. None for an agreement.
std::vector<std::string> measurementsOf(const Diagnosis& diagnosis);

/// What the diagnosis's probe is for.
const char* probeLabel(const Diagnosis& diagnosis);

/// With why it falls short of a proof.
std::string describeNearest(const Explanation& nearest);

} // namespace ffti
