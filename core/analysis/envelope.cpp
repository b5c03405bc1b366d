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

} // namespace

std::vector<Extent> envelopeOf(const Array& values, const Array& subtracted, Part part, const PlaneAxis& axis,
                               const PixelRun& run) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<Extent> extents(run.pixels, {infinity, -infinity});
    parallelFor(run.pixels, 1 + elementGrain * run.pixels / run.count, [&](Index begin, Index end) {
        for (Index pixel = begin; pixel < end; ++pixel) {
            Extent& extent = extents[pixel];
            Index index = axis.indexAt(run.edge(pixel));
            for (Index left = run.edge(pixel + 1) - run.edge(pixel); left > 0; --left) {
                const Complex value = subtracted.empty() ? values.at(index) : values.at(index) - subtracted.at(index);
                if (const double y = partOf(value, part); std::isfinite(y))
                    extent = {std::min(extent.low, y), std::max(extent.high, y)};
                index = index + 1 == axis.length ? 0 : index + 1;
            }
        }
    });
    return extents;
}

double lowMagnitudeOf(const Array& values) {
    constexpr Index wanted = 1024;
    std::vector<double> magnitudes;
    // An odd step doesn't stay in one column of an array whose width is a power of two.
    for (Index i = 0; i < values.size(); i += (values.size() / wanted) | 1)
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
