#include "ui/plots/scales.h"

#include "core/analysis/envelope.h"
#include "ui/plots/plot_cache.h"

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

/// No difference is close to the page's own colour, and so looks quiet.
ColourMap differenceMap(const Field& field) {
    return field.scene.theme.dark ? ColourMap::SignedOnDark : ColourMap::Signed;
}

ColourBar magnitudeScale(const Field& field) {
    const double peak = orOne(field.norms.peak);
    const ColourMap map = field.scene.view.colourMap.value_or(ColourMap::Magnitude);
    if (!field.scene.view.decibels)
        return {map, {"magnitude", {0, peak}}};
    const double top = field.decibelsOf(peak);
    const double floor = field.decibelsOf(std::max(field.lowMagnitude, field.noiseFloor / 10));
    // A line needs room under its weakest bins, or they would look like the empty ones.
    const double depth =
        field.grid.isLine() ? std::clamp(top - floor + 15, 40.0, 350.0) : std::clamp(top - floor, 40.0, 140.0);
    const char* label = field.scene.view.relative ? "dB re peak" : "magnitude (dB)";
    return {map, {.label = label, .range = {top - depth, top}, .levels = true}};
}

ColourBar phaseScale(const Field& field, Source source) {
    const ErrorNorms& norms = field.norms;
    const double typical = norms.baselineRms > 0 ? norms.worstError / norms.baselineRms : pi;
    // Rounding turns a weak bin further than a strong one.
    const double weak = std::max(field.lowMagnitude, field.noiseFloor);
    const double limit = std::max({3 * typical, 50 * field.tolerance, weak > 0 ? 2 * field.allowance() / weak : 0});
    if (source == Source::A || source == Source::B)
        return {ColourMap::Phase, {"phase (rad)", {-pi, pi}, Axis::Ticks::MultiplesOfPi}};
    const QString label = source == Source::Ratio ? "arg B/A (rad)" : "Δ phase (rad)";
    if (limit < pi)
        return {differenceMap(field), {label, {-limit, limit}}};
    return {differenceMap(field), {label, {-pi, pi}, Axis::Ticks::MultiplesOfPi}};
}

/// In decibels, among a sample of the cells in which both sides stand clear of the noise, and the worst cell.
double largestGain(const Field& field) {
    constexpr Index samples = 4096;
    const Array& a = field.a.values;
    const Array& b = field.b.values;
    double largest = 0;
    const auto consider = [&](Index cell) {
        const double gain = std::abs(toDecibels(std::abs(b.at(cell))) - toDecibels(std::abs(a.at(cell))));
        if (std::isfinite(gain) && std::max(std::abs(a.at(cell)), std::abs(b.at(cell))) > 100 * field.noiseFloor)
            largest = std::max(largest, gain);
    };
    for (Index cell = 0; cell < a.size(); cell += samplingStep(a.size(), samples))
        consider(cell);
    consider(field.norms.worstOffset);
    return largest;
}

ColourBar ratioScale(const Field& field) {
    const double gain = field.scene.cache->get(field.name + " gain", 0, [&] { return largestGain(field); });
    // Where a side is zero there is no finite gain to go by.
    const double least = gain == 0 && field.norms.relativeL2 > field.tolerance ? 20 : 0.1;
    const double limit = std::clamp(1.2 * gain, least, 200.0);
    if (field.scene.view.decibels)
        return {differenceMap(field), {"|B/A| (dB)", {-limit, limit}}};
    const double factor = std::pow(10.0, limit / 20);
    return {differenceMap(field), {"|B/A|", {1 / factor, factor}, Axis::Ticks::PowersOfTen}};
}

/// 1 or -1 if all values of a real field, or all real parts of a signal, have that sign, rounding aside; else 0.
int commonSignOf(const Field& field, Quantity quantity) {
    const bool isComplex = field.a.values.isComplex() || field.b.values.isComplex();
    if (isComplex && (quantity != Quantity::Real || field.grid.domain() != Domain::Signal))
        return 0;
    return field.scene.cache->get(field.name + " sign", 0, [&] {
        const double slack = std::min(field.noiseFloor, 1e-3 * field.norms.peak);
        bool positive = false;
        bool negative = false;
        for (const Array& values : {field.a.values, field.b.values})
            values.visit([&](auto cells) {
                for (std::size_t i = 0; i < cells.size() && !(positive && negative); ++i) {
                    positive |= std::real(cells[i]) > slack;
                    negative |= std::real(cells[i]) < -slack;
                }
            });
        return static_cast<int>(positive) - static_cast<int>(negative);
    });
}

ColourBar signedScale(const Field& field, Source source, Quantity quantity) {
    QString name = quantity == Quantity::Real ? "real part" : "imaginary part";
    if (!field.a.values.isComplex() && !field.b.values.isComplex())
        name = "value";
    if (source == Source::Difference) {
        const double limit = quietLimit(field, field.norms.worstError);
        return {differenceMap(field), {"Δ " + name, {-limit, limit}}};
    }
    const double peak = orOne(field.norms.peak);
    const int sign = commonSignOf(field, quantity);
    const ColourMap map = field.scene.view.colourMap.value_or(sign == 0 ? ColourMap::Signed : ColourMap::Grey);
    return {map, {name, {sign > 0 ? 0 : -peak, sign < 0 ? 0 : peak}}};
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
    const double top =
        std::max(field.decibelsOf(limit), field.decibelsOf(allowance) + (field.tolerance < 1e-3 ? 50 : 10));
    const double bottom = std::max(field.decibelsOf(allowance) - 40, top - (field.grid.isLine() ? 360 : 110));
    return {ColourMap::Error,
            {.label = "|A − B| (dB)", .range = {bottom, top}, .levels = true},
            field.decibelsOf(allowance)};
}

ColourBar scaleOf(const Field& field, Source source, Quantity quantity) {
    if (quantity == Quantity::Phase)
        return phaseScale(field, source);
    if (source == Source::Ratio)
        return ratioScale(field);
    if (quantity == Quantity::Magnitude)
        return source == Source::Difference ? errorScale(field, field.norms.worstError) : magnitudeScale(field);
    return signedScale(field, source, quantity);
}

} // namespace ffti
