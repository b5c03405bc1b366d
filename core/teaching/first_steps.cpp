#include "core/teaching/first_steps.h"

#include "core/experiment/round_trip.h"

#include <cmath>

namespace ffti {
namespace {

double frequencyOfBin(const Position& bin, const Transform& transform) {
    double square = 0;
    for (const int axis : transform.axes)
        square +=
            std::pow(std::remainder(static_cast<double>(bin[axis]) / static_cast<double>(transform.shape[axis]), 1), 2);
    return std::sqrt(square);
}

/// After the steps so far, so that a second notch finds the next tone.
double strongestFrequency(const Comparison& comparison) {
    const Transform& transform = comparison.transform();
    const Array spectrum =
        shaped(spectrumOf(comparison, SideId::A), comparison.experiment.steps, transform, engine(engines::fftw));
    double frequency = 0.25;
    double largest = 0;
    for (Index i = 0; i < spectrum.size(); ++i) {
        const double square = std::norm(spectrum.at(i));
        if (!(square > largest))
            continue;
        if (const double own = frequencyOfBin(positionOf(i, spectrum.shape()), transform); own > 0) {
            largest = square;
            frequency = own;
        }
    }
    return frequency;
}

Index shortestTransformed(const Transform& transform) {
    Index shortest = maxElements;
    for (const int axis : transform.axes)
        if (transform.shape[axis] > 1)
            shortest = std::min(shortest, transform.shape[axis]);
    return std::min(shortest, transform.length());
}

} // namespace

Filter firstFilter(FilterKind kind, const Comparison& comparison) {
    const double bin = 1 / static_cast<double>(shortestTransformed(comparison.transform()));
    const double cutoff = std::min(std::max(0.05, 4.5 * bin), 0.25);
    if (kind == FilterKind::Sharpen)
        return {kind, {cutoff}, FilterEdge::Gaussian, 1.5};
    if (kind == FilterKind::Lowpass || kind == FilterKind::Highpass)
        return {kind, {cutoff}};
    const double middle = strongestFrequency(comparison);
    const double reach = std::max(middle * (kind == FilterKind::Notch ? 0.1 : 0.5), 1.5 * bin);
    return {kind, {std::max(middle - reach, bin / 2), std::max(middle + reach, bin)}};
}

Combination firstKernel(Generator generator, const Transform& transform) {
    const double size = std::clamp(std::round(static_cast<double>(shortestTransformed(transform)) / 16), 2.0, 16.0);
    SignalTerm term{generator, {}};
    if (generator == Generator::Box)
        term.options = {{"width", {size}}};
    else
        term.options = {{generator == Generator::Disc ? "radius" : "sigma", {size / 2}}, {"at", {0}}};
    return {Combination::Use::Convolution, SignalSpec{{term}}, true};
}

} // namespace ffti
