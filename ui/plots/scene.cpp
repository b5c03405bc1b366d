#include "ui/plots/scene.h"

#include "core/analysis/plane.h"
#include "ui/plots/compare_figure.h"
#include "ui/plots/memory_figure.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/symmetry_figure.h"

#include <cmath>

namespace ffti {
namespace {

/// For each axis of a 3-D array, in units of the peak's.
std::array<std::vector<double>, 3> energiesOfSlices(const Array& values, double peak) {
    std::array<std::vector<double>, 3> energies;
    for (int axis = 0; axis < 3; ++axis)
        energies.at(axis).resize(values.shape()[axis]);
    values.visit([&](auto cells) {
        auto cell = cells.begin();
        for (double& plane : energies[0])
            for (double& row : energies[1])
                for (double& column : energies[2]) {
                    const double square = std::norm(Complex(*cell++) / peak);
                    if (!std::isfinite(square))
                        continue;
                    plane += square;
                    row += square;
                    column += square;
                }
    });
    return energies;
}

/// Mirror slices hold the same energy, and rounding shouldn't choose between them.
Index firstStrongest(const std::vector<double>& energies) {
    const double enough = 0.999 * std::ranges::max(energies);
    return std::ranges::find_if(energies, [enough](double energy) { return energy >= enough; }) - energies.begin();
}

} // namespace

std::shared_ptr<PlotCache> newPlotCache() {
    return std::make_shared<PlotCache>();
}

Figure figureOf(const Scene& scene) {
    if (scene.view.view == ViewId::Symmetry)
        return symmetryFigure(scene);
    return scene.view.view == ViewId::Memory ? memoryFigure(scene) : compareFigure(scene);
}

Figure focused(Figure figure, const ViewState& view) {
    if (std::ranges::count(figure.panels, view.focus, &Panel::id) == 0 || view.focus.isEmpty())
        return figure;
    return figure.only({view.focus});
}

Slices mostTellingSlices(const Comparison& comparison) {
    Slices slices{};
    if (!needsSlice(comparison.transform().shape) || comparison.norms.peak == 0)
        return slices;
    const Array& values = comparison.a.values();
    if (comparison.agree)
        std::ranges::transform(energiesOfSlices(values, comparison.norms.peak), slices.begin(), firstStrongest);
    else
        std::ranges::copy(positionOf(comparison.norms.worstOffset, values.shape()), slices.begin());
    return slices;
}

} // namespace ffti
