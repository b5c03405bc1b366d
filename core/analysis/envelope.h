#pragma once

#include "core/analysis/peak_pyramid.h"

namespace ffti {

enum class Part { Real, Imaginary, Magnitude };

/// The least and greatest finite value in a pixel; low > high where it has none.
struct Extent {
    double low;
    double high;
};

/// For each pixel of a line, the extent of one part of `values`, less `subtracted` unless that is empty.
/// A signed line needs both ends: the largest magnitude alone would hide the troughs of a signal with an offset.
std::vector<Extent> envelopeOf(const Array& values, const Array& subtracted, Part part, const PlaneAxis& axis,
                               const PixelRun& run);

/// Likewise of the phase of values / divisor, or of `values` alone if the divisor is empty, among the cells in which
/// each array is above `floor`. A negative real value has the phase pi, whatever its rounding.
std::vector<Extent> phaseEnvelopeOf(const Array& values, const Array& divisor, double floor, const PlaneAxis& axis,
                                    const PixelRun& run);

/// Likewise of |values / divisor|, among the cells in which either is above `floor`.
std::vector<Extent> ratioEnvelopeOf(const Array& values, const Array& divisor, double floor, const PlaneAxis& axis,
                                    const PixelRun& run);

/// For a sample of about `wanted` of `count` cells. It is odd, so that it doesn't stay in one column of an array whose
/// width is a power of two.
inline Index samplingStep(Index count, Index wanted) {
    return (count / wanted) | 1;
}

/// A magnitude that few of the array's non-zero cells lie below, judged from a sample. 0 if there are none.
double lowMagnitudeOf(const Array& values);

/// a - b in double precision.
Array differenceOf(const Array& a, const Array& b);

} // namespace ffti
