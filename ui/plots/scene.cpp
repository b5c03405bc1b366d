#include "ui/plots/scene.h"

#include "ui/plots/compare_figure.h"
#include "ui/plots/plot_cache.h"

namespace ffti {

std::shared_ptr<PlotCache> newPlotCache() {
    return std::make_shared<PlotCache>();
}

Figure figureOf(const Scene& scene) {
    return compareFigure(scene);
}

} // namespace ffti
