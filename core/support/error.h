#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <stop_token>

namespace ffti {

/// A failure that the user can act on. The message is one line: the cause, then what to do.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Unwinds work whose result nobody wants any more.
struct Cancelled : std::exception {};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled{};
}

} // namespace ffti
