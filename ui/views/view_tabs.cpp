#include "ui/views/view_tabs.h"

#include "ui/plots/compare_figure.h"
#include "ui/views/explore_view.h"
#include "ui/views/memory_view.h"
#include "ui/views/stages_view.h"
#include "ui/views/symmetry_view.h"
#include "ui/views/values_view.h"
#include "ui/widgets/scene_view.h"

namespace ffti {

std::vector<ViewTab> createViewTabs(Session& session) {
    auto* compare = new SceneView(session, [](const Scene& scene) { return compareFigure(scene); });
    compare->showEarlyResults();
    std::vector<ViewTab> tabs{
        {ViewId::Compare, "Compare", "A, B and their difference", compare},
        {ViewId::Explore, "Explore", "A signal, its spectrum and what comes back; filter it", new ExploreView(session)},
        {ViewId::Symmetry, "Symmetry", "Which bins are free; draw the signal or set a bin", new SymmetryView(session)},
        {ViewId::Memory, "Memory", "The flat buffer, its layouts and the plan call", new MemoryView(session)},
        {ViewId::Values, "Values", "The exact numbers, as a table", new ValuesView(session)},
        {ViewId::Stages, "Stages", "The butterflies of an FFT, and where it goes wrong", new StagesView(session)},
    };
    for (const ViewTab& tab : tabs)
        tab.widget->setObjectName(QString::fromStdString(nameOf(tab.id)) + "View");
    return tabs;
}

} // namespace ffti
