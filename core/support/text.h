#pragma once

#include <complex>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ffti {

/// The pieces between any of the separators, without surrounding spaces. Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// These take the whole text, in any locale. `what` names the setting in the error.
double parseNumber(std::string_view text, std::string_view what);
std::ptrdiff_t parseInteger(std::string_view text, std::string_view what);

/// Two digits, as errors and tolerances are quoted: "2.2e-2", "0.98", "0".
std::string formatError(double value);
/// "1.25 - 0.5i", each part to that many significant digits.
std::string formatComplex(std::complex<double> value, int digits);
/// "64 MiB".
std::string formatBytes(double bytes);

} // namespace ffti
