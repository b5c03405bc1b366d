#pragma once

#include "core/experiment/comparison.h"

namespace ffti {

/// For C2R, the half spectrum of A - B, which shows what part of the input the sides treat differently.
/// It is scaled by 1/sqrt(N), so that its noise is as large as the difference's.
Array differenceSpectrum(const Comparison& comparison);

} // namespace ffti
