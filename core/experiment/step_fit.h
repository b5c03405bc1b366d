#pragma once

#include "core/experiment/experiment.h"

// Whether steps suit the transform. A saved experiment isn't held to this, since it must open as it is.
namespace ffti {

/// A second signal with fewer axes lies along the last of those that are transformed. Nothing if it has too many.
std::optional<Shape> inRankOf(const Shape& shape, const Transform& transform);

/// The radial frequency of the spectrum's corner, in cycles per sample.
double highestFrequency(const Transform& transform);
/// Throws an Error for a filter's limit that lies beyond every bin, as one does whose Hz was forgotten.
void checkLimit(double frequency, const Experiment& experiment);

/// A sentence for each second signal that is cropped or padded to the transform's shape.
std::vector<std::string> resizingsOf(const Steps& steps, const Transform& transform);

} // namespace ffti
