#include "core/analysis/number_format.h"

#include "core/array/transform.h"

#include <cmath>

namespace ffti {

bool isFixedPoint(NumberFormat format) {
    switch (format) {
    case NumberFormat::Half:
    case NumberFormat::BFloat16:
        return false;
    case NumberFormat::Q15:
    case NumberFormat::Q31:
        break;
    }
    return true;
}

double spacingOf(NumberFormat format) {
    switch (format) {
    case NumberFormat::Half:
        return 0x1p-10;
    case NumberFormat::BFloat16:
        return 0x1p-7;
    case NumberFormat::Q15:
        return 0x1p-15;
    case NumberFormat::Q31:
        break;
    }
    return 0x1p-31;
}

double toleranceOf(NumberFormat format, const Transform& transform, double count, double rms, double factor) {
    const auto length = static_cast<double>(transform.length());
    const double stages = std::max(1.0, std::log2(length));
    // A good FFT errs by half of this. The margin is smaller than for floats, as there is less room below 5%.
    if (!isFixedPoint(format))
        return 1.5 * spacingOf(format) * std::sqrt(stages);
    // Each stage rounds to a count. Later stages halve that again if they scale, and add it up if they don't.
    const double growth = std::sqrt(length) * transform.scale() * std::abs(factor);
    const double counts = 2.5 * std::max(1.0, growth);
    // A twiddle of 1 is a count short, which shrinks the values a little in every stage.
    const double ofTwiddles = (2 + stages) * spacingOf(format);
    return ofTwiddles + (rms > 0 ? counts * count / rms : 0);
}

double worstErrorOf(NumberFormat format, const Transform& transform, double count, double rms, double peak) {
    const auto length = static_cast<double>(transform.length());
    const double stages = std::max(1.0, std::log2(length));
    // A peak's own rounding lands in a few bins, not thinly in all.
    const double ofPeak = toleranceOf(format, transform, 0, rms) * peak;
    const double spread = 3 * toleranceOf(format, transform, count, rms) * rms;
    if (!isFixedPoint(format))
        return ofPeak + spread;
    // Shifts all round the same way, and in a few bins those errors add up in step.
    return ofPeak + std::max(spread, 1.5 * count * std::max(stages, length * transform.scale()));
}

} // namespace ffti
