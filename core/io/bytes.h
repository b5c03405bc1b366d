#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace ffti {

/// Fills the span with the next bytes of something, or throws an Error.
using ByteReader = std::function<void(std::span<std::byte>)>;
/// Appends bytes to something, or throws an Error.
using ByteWriter = std::function<void(std::string_view)>;

inline std::string_view asChars(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace ffti
