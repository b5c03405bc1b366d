#pragma once

#include "core/experiment/comparison.h"

// Settings for a new step that show at once what it does.
namespace ffti {

/// A notch or a band-pass lies around the strongest frequency other than 0, which takes a pass over the spectrum.
Filter firstFilter(FilterKind kind, const Comparison& comparison);

/// A box, a Gaussian or a disc at the origin, small beside the signal and with a sum of 1.
Combination firstKernel(Generator generator, const Transform& transform);

} // namespace ffti
