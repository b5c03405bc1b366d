#pragma once

#include "core/experiment/experiment.h"

namespace ffti {

/// A label for each pin, and then one for the experiment itself. They name only the settings in which any two differ,
/// such as "hann window". The experiment has a signal.
std::vector<std::string> pinLabels(const Experiment& experiment);

} // namespace ffti
