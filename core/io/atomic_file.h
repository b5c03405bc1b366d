#pragma once

#include "core/io/bytes.h"

#include <filesystem>

namespace ffti {

/// Replaces the file with what `produce` writes, once all of that is on disk. If anything throws, or the process is
/// killed, the old file stays whole.
void writeAtomically(const std::filesystem::path& path, const std::function<void(const ByteWriter&)>& produce);

} // namespace ffti
