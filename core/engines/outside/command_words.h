#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ffti {

/// Splits at spaces, with quotes and backslashes as a shell has them. Nothing is expanded. Throws an Error if there is
/// no word, a quote isn't closed, or shell syntax or an unknown placeholder stands outside quotes.
std::vector<std::string> splitCommand(std::string_view command);

/// The word as a shell would read it back.
std::string quotedForShell(const std::string& word);

} // namespace ffti
