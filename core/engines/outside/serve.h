#pragma once

#include <string>

// The built-in engines, offered to another machine. After the greeting line, each request has one reply:
//   status engine=ID                     status available=0|1, with the detail
//   run engine=ID TRANSFORM, an array    result plan= transfer= transform=, an array
// Either may be answered by "error" and a message.
namespace ffti {

inline constexpr std::string_view greetingStart = "fft-inspector-serve ";

/// Both ends must have the same.
std::string serveVersion();

/// Answers requests until the input ends. Throws an Error if it is no stream of requests.
void serve(int input, int output);

} // namespace ffti
