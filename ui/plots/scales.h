#pragma once

#include "ui/plots/field.h"

namespace ffti {

double toDecibels(double magnitude);

/// The colour bar of a heatmap; its axis is also the y axis of a line. A and B get the same one.
ColourBar scaleOf(const Field& field, Source source, Quantity quantity);

/// For magnitudes of errors. It follows the tolerance as well as the worst error, so that rounding looks quiet.
ColourBar errorScale(const Field& field, double worstError);

} // namespace ffti
