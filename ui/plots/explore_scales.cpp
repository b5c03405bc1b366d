#include "ui/plots/explore_scales.h"

#include "core/analysis/envelope.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/scales.h"

#include <cmath>

namespace ffti {
namespace {

Range spanning(Range a, Range b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Range rangeOfLine(const Field& field, Quantity quantity) {
    const Part part = quantity == Quantity::Real ? Part::Real : Part::Imaginary;
    return field.scene.cache->get(fmt::format("{} range {}", field.name, static_cast<int>(part)), 0, [&] {
        const PlaneAxis axis = field.grid.plane().columns;
        const Extent extent = envelopeOf(field.a.values, {}, part, axis, {0, axis.length, 1}).front();
        return spanning({0, 0}, {extent.low, extent.high});
    });
}

/// All but the darkest and the brightest few of a sample of the cells. A spike would leave the rest one grey.
Range usualLevels(const Array& picture) {
    constexpr Index samples = 4096;
    std::vector<double> levels;
    for (Index i = 0; i < picture.size(); i += samplingStep(picture.size(), samples))
        if (const double level = picture.at(i).real(); std::isfinite(level))
            levels.push_back(level);
    if (levels.empty())
        return {0, 0};
    const Index few = std::ssize(levels) / 200;
    std::ranges::nth_element(levels, levels.begin() + few);
    const double low = levels[few];
    std::ranges::nth_element(levels, levels.end() - 1 - few);
    return {low, levels[levels.size() - 1 - few]};
}

Range levelsAfter(Range original, const Field& made) {
    const Range own = usualLevels(made.a.values);
    const double room = 0.15 * original.span();
    const bool overlaps = own.high > original.low + 2 * room && own.low < original.high;
    const bool staysNear = own.low > original.low - 3 * room && own.high < original.high + 3 * room;
    // A little room shows ringing, and more would pale a sharpened picture.
    if (overlaps && staysNear && own.low + own.high > original.low + 2 * room)
        return spanning(original, {std::max(own.low, original.low - room), std::min(own.high, original.high + room)});
    if (own.span() > 1e-6 * made.norms.peak)
        return own;
    return scaleOf(made, Source::A, Quantity::Real).axis.range;
}

} // namespace

ColourBar scaleForLines(const std::vector<FieldPtr>& lines, Quantity quantity) {
    ColourBar scale = scaleOf(*lines.front(), Source::A, quantity);
    Range range{0, 0};
    for (const FieldPtr& line : lines)
        range = spanning(range, rangeOfLine(*line, quantity));
    // The imaginary part of a real line is only rounding.
    if (std::isnormal(range.span()) && range.span() > lines.front()->noiseFloor)
        scale.axis.range = range;
    return scale;
}

ColourBar scaleAfter(const FieldPtr& original, const FieldPtr& made, Quantity quantity) {
    const double ratio = made->norms.peak / original->norms.peak;
    const bool isGone = made->norms.peak <= original->noiseFloor;
    const bool isOfASize = isGone || (ratio > 0.2 && ratio < 3);
    if (made->grid.isLine())
        return isOfASize ? scaleForLines({made, original}, quantity) : scaleForLines({made}, quantity);

    ColourBar scale = scaleOf(*original, Source::A, quantity);
    const bool isPicture = scale.axis.range.low == 0 && !made->a.values.isComplex();
    if (isPicture && !isGone)
        scale.axis.range = levelsAfter(scale.axis.range, *made);
    else if (!isGone && (!isOfASize || ratio > 1.2 || scale.axis.range.high != -scale.axis.range.low))
        scale = scaleOf(*made, Source::A, quantity);
    return scale;
}

ColourBar scaleForSpectra(const std::vector<FieldPtr>& spectra, Quantity quantity) {
    // Further down there is only rounding, which would take most of the plot.
    constexpr double mostDecibels = 120;
    ColourBar scale = scaleOf(*spectra.front(), Source::A, quantity);
    if (quantity == Quantity::Phase)
        return scale;
    Range& range = scale.axis.range;
    for (const FieldPtr& spectrum : spectra)
        if (spectrum->norms.peak > 0)
            range = spanning(range, scaleOf(*spectrum, Source::A, quantity).axis.range);
    if (scale.axis.levels)
        range.low = std::max(range.low, range.high - mostDecibels);
    range = spectra.front()->scene.view.colourLimits.value_or(range);
    return scale;
}

} // namespace ffti
