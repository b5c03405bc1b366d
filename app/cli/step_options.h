#pragma once

#include "app/cli/command.h"
#include "core/diagnosis/diagnosis.h"
#include "core/experiment/experiment.h"

namespace ffti {

/// --filter and the other steps that shape a spectrum.
Options stepOptions();
bool givesSteps(const Arguments& arguments);
/// In the order of the command line. What was assumed in reading a second signal joins the warnings.
Steps stepsFrom(const Arguments& arguments, const Experiment& experiment, std::vector<Warning>& warnings);

} // namespace ffti
