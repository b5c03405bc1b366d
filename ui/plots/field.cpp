#include "ui/plots/field.h"

#include "core/analysis/envelope.h"
#include "core/analysis/tolerance.h"
#include "ui/plots/plot_cache.h"

#include <cmath>
#include <tuple>

namespace ffti {
namespace {

FieldPtr makeField(const Scene& scene, const std::string& name, Domain domain, const Dataset& a, const Dataset& b,
                   const ErrorNorms& norms, double tolerance) {
    // Noise spreads evenly in a dense spectrum, and in a sparse one makes spurs in proportion to the peak.
    const double noiseFloor =
        std::max(2 * tolerance * norms.baselineRms, epsilonOf(scene.transform().precision) * norms.peak);
    const double low = scene.cache->get(name + " low", 0, [&] {
        if (a.values == b.values)
            return lowMagnitudeOf(a.values);
        const auto [lower, higher] = std::minmax({lowMagnitudeOf(a.values), lowMagnitudeOf(b.values)});
        return lower > 0 ? lower : higher;
    });
    const double reference = scene.view.relative && norms.peak > 0 ? norms.peak : 1;
    return std::make_shared<const Field>(Field{name, scene,
                                               Grid(scene.transform(), scene.view, domain, a.values.shape()), a, b,
                                               norms, tolerance, noiseFloor, low, reference});
}

} // namespace

bool Field::hasMissing(Source source) const {
    if (source == Source::Difference || source == Source::Ratio)
        return hasMissing(Source::A) || hasMissing(Source::B);
    return norms.nonFinite > 0 && scene.cache->get(name + (source == Source::A ? " missing a" : " missing b"), 0,
                                                   [&] { return dataOf(source).missingCount() > 0; });
}

double Field::decibelsOf(double magnitude) const {
    return 20 * (std::log10(magnitude) - std::log10(reference));
}

std::shared_ptr<const PeakPyramid> Field::pyramid() const {
    return scene.cache->get(name + " pyramid", grid.plane(), [&] {
        return std::make_shared<const PeakPyramid>(a.values, b.values, grid.plane(), norms,
                                                   hasMissing(Source::Difference));
    });
}

PeakGrid Field::peaks(const PixelRun& rows, const PixelRun& columns) const {
    return scene.cache->get(name + " peaks", std::tuple(grid.plane(), rows, columns),
                            [&] { return pyramid()->reduce(rows, columns); });
}

FieldPtr sidesField(const Scene& scene) {
    const Comparison& comparison = *scene.comparison;
    return makeField(scene, "sides", outputDomain(scene.transform()), comparison.a.data, comparison.b.data,
                     comparison.norms, comparison.tolerance);
}

FieldPtr pairField(const Scene& scene, const std::string& name, Domain domain, const Dataset& a, const Dataset& b) {
    const ErrorNorms norms = scene.cache->get(name + " norms", 0, [&] { return measureError(b.values, a.values); });
    return makeField(scene, name, domain, a, b, norms, roundingTolerance(scene.transform(), norms.baselineRms));
}

FieldPtr arrayField(const Scene& scene, const std::string& name, Domain domain, const Dataset& data) {
    return pairField(scene, name, domain, data, data);
}

QString panelIdOf(const QString& subject, Quantity quantity) {
    constexpr std::array names{"magnitude", "phase", "real", "imaginary"};
    return subject + "-" + names.at(static_cast<std::size_t>(quantity));
}

std::array<Quantity, 2> quantitiesOf(const ViewState& view) {
    if (view.parts == Parts::MagnitudePhase)
        return {Quantity::Magnitude, Quantity::Phase};
    return {Quantity::Real, Quantity::Imaginary};
}

} // namespace ffti
