#include "ui/plots/scales.h"

#include <cmath>
#include <numbers>

namespace ffti {
namespace {

constexpr double pi = std::numbers::pi;

double orOne(double magnitude) {
    return magnitude > 0 ? std::min(magnitude, 1e307) : 1;
}

/// A difference that rounding can reach fills only a small part of a scale that ends here.
double quietLimit(const Field& field, double worstError) {
    return orOne(std::max(worstError, 4 * std::min(field.tolerance, 0.25) * field.norms.peak));
}

ColourBar magnitudeScale(const Field& field) {
    const double peak = orOne(field.norms.peak);
    if (!field.scene.view.decibels)
        return {ColourMap::Magnitude, {"magnitude", {0, peak}}};
    const double top = toDecibels(peak);
    const double floor = toDecibels(std::max(field.lowMagnitude, field.noiseFloor / 10));
    // A line needs room under its weakest bins, or they would look like the empty ones.
    const double depth =
        field.grid.isLine() ? std::clamp(top - floor + 15, 40.0, 350.0) : std::clamp(top - floor, 40.0, 140.0);
    return {ColourMap::Magnitude, {.label = "magnitude (dB)", .range = {top - depth, top}, .levels = true}};
}

ColourBar phaseScale(const Field& field, Source source) {
    const ErrorNorms& norms = field.norms;
    const double typical = norms.baselineRms > 0 ? norms.worstError / norms.baselineRms : pi;
    // Rounding turns a weak bin further than a strong one.
    const double weak = std::max(field.lowMagnitude, field.noiseFloor);
    const double limit = std::max({3 * typical, 50 * field.tolerance, weak > 0 ? 2 * field.allowance() / weak : 0});
    if (source == Source::Difference && limit < pi)
        return {ColourMap::Signed, {"Δ phase (rad)", {-limit, limit}}};
    return {source == Source::Difference ? ColourMap::Signed : ColourMap::Phase,
            {source == Source::Difference ? "Δ phase (rad)" : "phase (rad)", {-pi, pi}, Axis::Ticks::MultiplesOfPi}};
}

ColourBar signedScale(const Field& field, Source source, Quantity quantity) {
    const bool complex = field.a.values.isComplex() || field.b.values.isComplex();
    const QString name = !complex ? "value" : quantity == Quantity::Real ? "real part" : "imaginary part";
    const bool difference = source == Source::Difference;
    const double limit = difference ? quietLimit(field, field.norms.worstError) : orOne(field.norms.peak);
    return {ColourMap::Signed, {difference ? "Δ " + name : name, {-limit, limit}}};
}

} // namespace

double toDecibels(double magnitude) {
    return 20 * std::log10(magnitude);
}

ColourBar errorScale(const Field& field, double worstError) {
    const double limit = quietLimit(field, worstError);
    const double allowance = field.allowance() > 0 ? field.allowance() : limit / 100;
    if (!field.scene.view.decibels)
        return {ColourMap::Error, {"|A − B|", {0, limit}}, allowance};
    const double top = std::max(toDecibels(limit), toDecibels(allowance) + (field.tolerance < 1e-3 ? 50 : 10));
    const double bottom = std::max(toDecibels(allowance) - 40, top - (field.grid.isLine() ? 360 : 110));
    return {ColourMap::Error, {.label = "|A − B| (dB)", .range = {bottom, top}, .levels = true}, toDecibels(allowance)};
}

ColourBar scaleOf(const Field& field, Source source, Quantity quantity) {
    if (quantity == Quantity::Phase)
        return phaseScale(field, source);
    if (quantity == Quantity::Magnitude)
        return source == Source::Difference ? errorScale(field, field.norms.worstError) : magnitudeScale(field);
    return signedScale(field, source, quantity);
}

} // namespace ffti
