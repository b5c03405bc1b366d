#include "core/analysis/norms.h"

#include "core/support/parallel.h"

#include <cmath>

namespace ffti {
namespace {

struct Sums {
    double error = 0;
    double baseline = 0;
    double worst = 0;
    double peak = 0;
};

/// Squared magnitudes summed as they are. A NaN or an overflow shows in the sums.
template <typename A, typename B>
FFTI_VECTORISED Sums quickSums(const A* actual, const B* baseline, Index count) {
    const auto* a = reinterpret_cast<const PartOf<A>*>(actual);
    const auto* b = reinterpret_cast<const PartOf<B>*>(baseline);
    double error = 0;
    double total = 0;
    double worst = 0;
    double peak = 0;
#pragma omp simd reduction(+ : error, total) reduction(max : worst, peak)
    for (Index i = 0; i < count; ++i) {
        const double aRe = isComplexValue<A> ? a[2 * i] : a[i];
        const double aIm = isComplexValue<A> ? a[2 * i + 1] : 0;
        const double bRe = isComplexValue<B> ? b[2 * i] : b[i];
        const double bIm = isComplexValue<B> ? b[2 * i + 1] : 0;
        const double difference = (aRe - bRe) * (aRe - bRe) + (aIm - bIm) * (aIm - bIm);
        const double aSquare = aRe * aRe + aIm * aIm;
        const double bSquare = bRe * bRe + bIm * bIm;
        const double larger = aSquare > bSquare ? aSquare : bSquare;
        error += difference;
        total += bSquare;
        worst = difference > worst ? difference : worst;
        peak = larger > peak ? larger : peak;
    }
    return {error, total, worst, peak};
}

bool isFinite(Complex value) {
    return std::isfinite(value.real()) && std::isfinite(value.imag());
}

ErrorNorms withRatios(ErrorNorms norms, long double errorSum, long double baselineSum) {
    const auto count = static_cast<long double>(std::max<Index>(norms.compared, 1));
    norms.errorRms = static_cast<double>(std::sqrt(errorSum / count));
    norms.baselineRms = static_cast<double>(std::sqrt(baselineSum / count));
    norms.relativeL2 = baselineSum > 0 ? static_cast<double>(std::sqrt(errorSum / baselineSum)) : errorSum > 0 ? 1 : 0;
    return norms;
}

/// Cell by cell in long double, whose exponent holds the square of any double.
ErrorNorms measureCarefully(const Array& actual, const Array& baseline) {
    using Wide = std::complex<long double>;
    const auto square = [](Wide value) { return value.real() * value.real() + value.imag() * value.imag(); };
    ErrorNorms norms;
    long double errorSum = 0;
    long double baselineSum = 0;
    long double worst = 0;
    long double peak = 0;
    for (Index i = 0; i < actual.size(); ++i) {
        const Complex a = actual.at(i);
        const Complex b = baseline.at(i);
        for (const Complex value : {a, b})
            if (isFinite(value))
                peak = std::max(peak, square(value));
        if (!isFinite(a) || !isFinite(b)) {
            ++norms.nonFinite;
            norms.nonFiniteInOne += isFinite(a) || isFinite(b) ? 1 : 0;
            continue;
        }
        const long double error = square(Wide(a) - Wide(b));
        if (error > worst) {
            worst = error;
            norms.worstOffset = i;
        }
        errorSum += error;
        baselineSum += square(b);
        ++norms.compared;
    }
    norms.worstError = static_cast<double>(std::sqrt(worst));
    norms.peak = static_cast<double>(std::sqrt(peak));
    return withRatios(norms, errorSum, baselineSum);
}

} // namespace

ErrorNorms measureError(const Array& actual, const Array& baseline) {
    assert(actual.size() == baseline.size());
    const Index count = actual.size();
    std::vector<Sums> pieces((count + elementGrain - 1) / elementGrain);
    parallelFor(count, elementGrain, [&](Index begin, Index end) {
        pieces[begin / elementGrain] = actual.visit([&](auto a) {
            return baseline.visit([&](auto b) { return quickSums(&a[begin], &b[begin], end - begin); });
        });
    });
    Sums all;
    Index worstPiece = 0;
    for (Index piece = 0; piece < std::ssize(pieces); ++piece) {
        const Sums& sums = pieces[piece];
        if (sums.worst > all.worst)
            worstPiece = piece;
        all = {all.error + sums.error, all.baseline + sums.baseline, std::max(all.worst, sums.worst),
               std::max(all.peak, sums.peak)};
    }
    constexpr double smallestSafeSquare = 1e-250;
    if (!std::isfinite(all.error + all.baseline + all.peak) || all.peak < smallestSafeSquare ||
        all.baseline < smallestSafeSquare)
        return measureCarefully(actual, baseline);

    ErrorNorms norms{.peak = std::sqrt(all.peak), .worstError = std::sqrt(all.worst), .compared = count};
    if (all.worst == 0)
        return withRatios(norms, all.error, all.baseline);
    double worst = -1;
    for (Index i = worstPiece * elementGrain; i < std::min(count, (worstPiece + 1) * elementGrain); ++i) {
        const Complex difference = actual.at(i) - baseline.at(i);
        if (const double error = difference.real() * difference.real() + difference.imag() * difference.imag();
            error > worst) {
            worst = error;
            norms.worstOffset = i;
        }
    }
    return withRatios(norms, all.error, all.baseline);
}

} // namespace ffti
