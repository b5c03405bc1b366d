#pragma once

#include <string>

namespace ffti {

/// The path of one of our own programs: beside this one, or else in the install's libexec. Throws an Error if it is in
/// neither.
std::string findHelperProgram(const std::string& name);

} // namespace ffti
