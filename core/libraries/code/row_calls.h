#pragma once

#include "core/libraries/fft_library.h"

namespace ffti::libraries {

/// For a library whose calls take one row. `rowCall` is given a transform of rank 1. A batch gets that call in a note,
/// and a transform over several axes a note on how to build it from rows.
LibraryCall rowByRow(const Transform& transform, std::string_view title, LibraryCall (*rowCall)(const Transform&));

} // namespace ffti::libraries
