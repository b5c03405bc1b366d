#pragma once

#include "core/array/array.h"
#include "core/array/library.h"

#include <filesystem>

namespace ffti {

/// Replaces the file only once all of it is written. Throws an Error and leaves the old file whole otherwise.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// NPY, MAT, CSV, WAV or raw, by the extension. Atomic. Only WAV needs the sample rate, which is in hertz.
void writeArray(const std::filesystem::path& path, const Array& array, double sampleRate = 0);

/// Source code for the array, exact to the last bit, in NumPy, MATLAB or Julia; C for the other libraries.
std::string arrayLiteral(const Array& array, Library language);

} // namespace ffti
