#include "ui/plots/scene.h"

#include "ui/plots/compare_figure.h"
#include "ui/plots/explore_figure.h"
#include "ui/plots/memory_figure.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/stages_figure.h"
#include "ui/plots/symmetry_figure.h"

namespace ffti {

std::shared_ptr<PlotCache> newPlotCache() {
    return std::make_shared<PlotCache>();
}

Figure figureOf(const Scene& scene) {
    if (scene.view.view == ViewId::Explore)
        return exploreFigure(scene);
    if (scene.view.view == ViewId::Stages)
        return stagesFigure(scene);
    if (scene.view.view == ViewId::Symmetry)
        return symmetryFigure(scene);
    return scene.view.view == ViewId::Memory ? memoryFigure(scene) : compareFigure(scene);
}

Figure focused(Figure figure, const ViewState& view) {
    if (std::ranges::count(figure.panels, view.focus, &Panel::id) == 0 || view.focus.isEmpty())
        return figure;
    return figure.only({view.focus});
}

} // namespace ffti
