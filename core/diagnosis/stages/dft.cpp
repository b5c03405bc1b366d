#include "core/diagnosis/stages/dft.h"

#include "core/diagnosis/stages/staged_fft.h"

#include <bit>
#include <cmath>
#include <numbers>

namespace ffti::stages {
namespace {

constexpr long double wholeTurn = 2 * std::numbers::pi_v<long double>;

/// exp(i angle n^2 / 2). The angle is reduced in long double, as it runs to thousands of turns.
Line chirpOf(Index length, long double angle) {
    Line chirp(length);
    for (Index n = 0; n < length; ++n) {
        const long double turns = angle * n * n / 2 / wholeTurn;
        chirp[n] = std::polar(1.0, static_cast<double>(wholeTurn * (turns - std::rint(turns))));
    }
    return chirp;
}

} // namespace

// k n = (k^2 + n^2 - (k - n)^2) / 2, which turns the sums into a convolution.
LineTransform sumsAtAngle(Index length, long double angle) {
    const auto padded = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(2 * length)));
    const StagedFft fft(Algorithm::Radix2Time, padded, -1);
    const Line chirp = chirpOf(length, angle);
    Line filter(padded);
    for (Index n = 0; n < length; ++n)
        filter[n] = filter[(padded - n) % padded] = std::conj(chirp[n]) / static_cast<double>(padded);
    return [=, response = fft(filter)](const Line& input) {
        Line work(padded);
        for (Index n = 0; n < length; ++n)
            work[n] = input[n] * chirp[n];
        work = fft(work);
        for (Index k = 0; k < padded; ++k)
            work[k] = std::conj(work[k] * response[k]);
        work = fft(work);
        work.resize(length);
        for (Index k = 0; k < length; ++k)
            work[k] = std::conj(work[k]) * chirp[k];
        return work;
    };
}

LineTransform rightDft(Index length, int sign) {
    if (suits(Algorithm::Radix2Time, length))
        return StagedFft(Algorithm::Radix2Time, length, sign);
    return sumsAtAngle(length, sign * wholeTurn / length);
}

} // namespace ffti::stages
