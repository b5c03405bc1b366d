#pragma once

#include "core/array/array.h"

#include <filesystem>

namespace ffti {

/// As writeArray, and a real matrix can also become a grey PNG. Its values are the grey levels if they lie within 0 to
/// 255 and some are above 1. Otherwise they are stretched so that the lowest is black and the highest white.
void saveArray(const std::filesystem::path& path, const Array& array, double sampleRate);

} // namespace ffti
