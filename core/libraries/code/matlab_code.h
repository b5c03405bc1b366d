#pragma once

#include "core/libraries/fft_library.h"

namespace ffti::libraries {

/// What MATLAB and Octave have in common, which is all but their names. The code runs in both with no toolbox. An
/// array of one axis may be a row or a column.
FftLibrary matlabLike(std::string id, std::string title);

} // namespace ffti::libraries
