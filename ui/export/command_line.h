#pragma once

#include "core/experiment/comparison.h"

namespace ffti {

/// What follows the program's name.
using CommandWords = std::vector<std::string>;

/// The `compare` command that evaluates the same experiment. Empty where no options can say it: for the user's own
/// data, an applied explanation or a recording.
CommandWords compareCommandFor(const Comparison& comparison);

/// With the program's name, and quoted for a POSIX shell.
std::string shellCommand(const CommandWords& words);

} // namespace ffti
