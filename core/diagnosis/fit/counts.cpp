#include "core/diagnosis/fit/counts.h"

#include <cmath>

namespace ffti::causes {
namespace {

bool areMultiplesOf(double count, const ObservedResult& observed) {
    // Every float is a multiple of its own last bit, and every printed number of its last digit.
    const double epsilon = epsilonOf(observed.dataset().values.precision());
    constexpr Index mostSamples = 4096;
    constexpr Index fewestSamples = 6;
    Index telling = 0;
    Index sampled = 0;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / mostSamples | 1) {
        const Index part = observed.known(number);
        const double counts = observed.parts()[part] / count;
        const double unit = observed.unit(part) / count;
        const bool printedInCounts = count == 1 && unit == 1;
        const double slack = printedInCounts ? 0 : unit / 2;
        if (!(std::abs(counts - std::nearbyint(counts)) <= slack) || slack > 0.2)
            return false;
        telling += counts != 0 && std::abs(counts) * epsilon < 0.1 ? 1 : 0;
        sampled += counts != 0 ? 1 : 0;
    }
    return telling >= fewestSamples && 2 * telling > sampled;
}

} // namespace

std::optional<double> countOf(const ObservedResult& observed) {
    for (const double count : {1.0, spacingOf(NumberFormat::Q15), spacingOf(NumberFormat::Q31)})
        if (areMultiplesOf(count, observed))
            return count;
    return std::nullopt;
}

std::string countsPhrase(double counts, double error) {
    return fmt::format("{:.3g} counts in RMS, a signal-to-noise ratio of {:.0f} dB", counts, -20 * std::log10(error));
}

} // namespace ffti::causes
