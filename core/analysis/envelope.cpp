#include "core/analysis/envelope.h"

#include "core/support/parallel.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

double partOf(Complex value, Part part) {
    if (part != Part::Magnitude)
        return part == Part::Real ? value.real() : value.imag();
    // std::abs is several times slower, and needed only where the square leaves the range.
    const double square = std::norm(value);
    return std::isnormal(square) ? std::sqrt(square) : std::abs(value);
}

/// `measure` gives a cell's number from its index, or NaN to leave it out.
std::vector<Extent> measuredExtents(const PlaneAxis& axis, const PixelRun& run, const auto& measure) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<Extent> extents(run.pixels, {infinity, -infinity});
    parallelFor(run.pixels, 1 + elementGrain * run.pixels / run.count, [&](Index begin, Index end) {
        for (Index pixel = begin; pixel < end; ++pixel) {
            Extent& extent = extents[pixel];
            Index index = axis.indexAt(run.edge(pixel));
            for (Index left = run.edge(pixel + 1) - run.edge(pixel); left > 0; --left) {
                if (const double y = measure(index); std::isfinite(y))
                    extent = {std::min(extent.low, y), std::max(extent.high, y)};
                index = index + 1 == axis.length ? 0 : index + 1;
            }
        }
    });
    return extents;
}

/// Scaled onto the square |re| + |im| = 1, where products stay in range.
Complex directionOf(Complex value) {
    return value / (std::abs(value.real()) + std::abs(value.imag()));
}

/// From -2 to 2, in the order of the phase, and far quicker to take.
double phaseRankOf(Complex value) {
    const double height = directionOf(value).imag();
    const double rank = value.real() >= 0 ? height : std::copysign(2.0, height) - height;
    return rank < 1e-4 - 2 ? 2 : rank;
}

double phaseOfRank(double rank) {
    const double size = std::abs(rank);
    return std::atan2(std::copysign(std::min(size, 2 - size), rank), 1 - size);
}

} // namespace

std::vector<Extent> envelopeOf(const Array& values, const Array& subtracted, Part part, const PlaneAxis& axis,
                               const PixelRun& run) {
    return measuredExtents(axis, run, [&](Index cell) {
        return partOf(subtracted.empty() ? values.at(cell) : values.at(cell) - subtracted.at(cell), part);
    });
}

std::vector<Extent> phaseEnvelopeOf(const Array& values, const Array& divisor, double floor, const PlaneAxis& axis,
                                    const PixelRun& run) {
    std::vector<Extent> extents = measuredExtents(axis, run, [&](Index cell) -> double {
        const Complex value = values.at(cell);
        if (partOf(value, Part::Magnitude) <= floor)
            return NAN;
        if (divisor.empty())
            return phaseRankOf(value);
        const Complex other = divisor.at(cell);
        if (partOf(other, Part::Magnitude) <= floor)
            return NAN;
        return phaseRankOf(directionOf(value) * std::conj(directionOf(other)));
    });
    for (Extent& extent : extents)
        if (extent.low <= extent.high)
            extent = {phaseOfRank(extent.low), phaseOfRank(extent.high)};
    return extents;
}

std::vector<Extent> ratioEnvelopeOf(const Array& values, const Array& divisor, double floor, const PlaneAxis& axis,
                                    const PixelRun& run) {
    // A zero on either side is then beyond any scale, and not left out.
    constexpr double largest = 1e15;
    return measuredExtents(axis, run, [&](Index cell) -> double {
        const double above = partOf(values.at(cell), Part::Magnitude);
        const double below = partOf(divisor.at(cell), Part::Magnitude);
        if (std::max(above, below) <= floor || !std::isfinite(above + below))
            return NAN;
        return std::clamp(above / below, 1 / largest, largest);
    });
}

double lowMagnitudeOf(const Array& values) {
    constexpr Index wanted = 1024;
    std::vector<double> magnitudes;
    for (Index i = 0; i < values.size(); i += samplingStep(values.size(), wanted))
        if (const double magnitude = std::abs(values.at(i)); magnitude > 0 && std::isfinite(magnitude))
            magnitudes.push_back(magnitude);
    if (magnitudes.empty())
        return 0;
    const auto low = magnitudes.begin() + std::ssize(magnitudes) / 50;
    std::ranges::nth_element(magnitudes, low);
    return *low;
}

Array differenceOf(const Array& a, const Array& b) {
    const auto subtract = [&]<typename T>(T) {
        ArrayBuilder<T> difference(a.shape());
        parallelFor(a.size(), elementGrain, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i)
                difference[i] = elementCast<T>(a.at(i) - b.at(i));
        });
        return difference.finish();
    };
    return a.isComplex() || b.isComplex() ? subtract(Complex{}) : subtract(double{});
}

} // namespace ffti
