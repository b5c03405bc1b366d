#pragma once

#include "core/array/array.h"

#include <QSize>

namespace ffti::benchmark {

/// What QCustomPlot takes from a 2-D spectrum's levels, already in decibels, to its first picture of them.
/// Throws Skipped in a build without it.
double stockColourMapSeconds(const Array& spectrum, QSize size);

} // namespace ffti::benchmark
