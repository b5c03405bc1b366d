#pragma once

#include "app/cli/command.h"
#include "core/analysis/number_format.h"
#include "core/libraries/call_preset.h"

namespace ffti {

/// ROUTINE: --function, --command, --python and --host, with what goes with them.
Options routineOptions();
bool hasRoutine(const Arguments& arguments);

/// That engine on the machine that --host names, which has been reached. Without --host, the engine itself.
EngineSpec onHost(const Arguments& arguments, const EngineSpec& builtIn);

/// The engine that ROUTINE names, or else the built-in one that `option` does, such as "b". With --host it is that one
/// there, and by default the host's GPU. `call` says how the user's code packs a spectrum.
std::optional<EngineSpec> engineFrom(const Arguments& arguments, const std::string& option,
                                     const CallPreset* call = nullptr);

/// Where --precision names one, such as q15, in place of single or double.
std::optional<NumberFormat> numberFormatFrom(const Arguments& arguments);
/// What --precision names for a transform that the user's code may run. For a number format, that is double.
std::optional<Precision> precisionFrom(const Arguments& arguments);

/// Passes on to standard error what the user's code printed in its latest run.
void relayPrinted(const EngineSpec& spec);

} // namespace ffti
