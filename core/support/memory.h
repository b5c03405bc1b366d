#pragma once

#include "core/support/error.h"

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>

namespace ffti {

/// Work that is optional may catch this, and go on without.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

/// What this process can still allocate: the least that the machine, its ulimits and its cgroups leave.
/// `root` is where /proc and /sys are found.
double availableMemory(const std::filesystem::path& root = "/");

/// Throws OutOfMemory, which gives the size needed and the size available. `what` reads like "a 4x4 array".
/// Sizes are doubles so that an absurd request can't overflow on its way here.
void requireMemory(double bytes, std::string_view what);

/// Uninitialised memory, aligned for any vector instruction. Checks requireMemory first.
std::shared_ptr<std::byte> allocateBytes(std::size_t bytes, std::string_view what);

} // namespace ffti
