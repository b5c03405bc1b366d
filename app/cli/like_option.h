#pragma once

#include "app/cli/command.h"
#include "core/experiment/experiment.h"
#include "core/libraries/call_preset.h"

namespace ffti {

/// The call that --like names, with the kind that it has for this data.
std::optional<CallPreset> callFrom(const Arguments& arguments, const std::optional<Signal>& signal,
                                   const std::optional<Dataset>& observed);

/// The result in a role such as "observed". It is stored as the call has it, if any, unless its options say otherwise.
OwnResult resultFrom(const Arguments& arguments, const std::string& role, const Dataset& data, const CallPreset* call,
                     const Transform& transform);

} // namespace ffti
