#pragma once

#include "app/cli/command.h"

namespace ffti {

/// Runs the window until it is closed, on these files or else on an example.
ExitStatus openWindow(char* program, const std::vector<std::string>& files);

} // namespace ffti
