#include "ui/plots/scene.h"

#include "core/analysis/plane.h"
#include "ui/plots/compare_figure.h"
#include "ui/plots/memory_figure.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/symmetry_figure.h"

namespace ffti {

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

Index mostTellingSlice(const Comparison& comparison, int axis) {
    const Array& values = comparison.a.values();
    if (!needsSlice(comparison.transform().shape) || comparison.norms.peak == 0)
        return 0;
    if (!comparison.agree)
        return positionOf(comparison.norms.worstOffset, values.shape())[axis];
    const Index stride = stridesOf(values.shape())[axis];
    std::vector<double> energies(values.shape()[axis]);
    for (Index start = 0; start < values.size(); start += stride) {
        double& energy = energies[start / stride % std::ssize(energies)];
        for (Index cell = start; cell < start + stride; ++cell)
            if (const double square = std::norm(values.at(cell) / comparison.norms.peak); std::isfinite(square))
                energy += square;
    }
    // Mirror slices hold the same energy, and rounding shouldn't choose between them.
    const double enough = 0.999 * std::ranges::max(energies);
    return std::ranges::find_if(energies, [enough](double energy) { return energy >= enough; }) - energies.begin();
}

} // namespace ffti
