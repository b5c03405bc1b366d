#pragma once

#include "core/experiment/experiment.h"

namespace ffti {

/// All of the signal as it was generated or loaded.
Dataset sourceOf(const Signal& signal, const Transform& transform);
/// What the signal gives the engines: generated or taken, cut, windowed, padded and repaired.
Dataset inputOf(const Signal& signal, const Transform& transform);

/// The transform as the signal's source sees it, before a segment is cut and before zero-padding.
Transform beforePadding(const Signal& signal, const Transform& transform);

/// The logical shape of a real transform with this half spectrum, taking the even length as NumPy does.
Shape evenShapeOfHalf(Shape half, int halvedAxis);

} // namespace ffti
