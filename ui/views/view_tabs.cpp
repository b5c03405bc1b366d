#include "ui/views/view_tabs.h"

#include "ui/plots/compare_figure.h"
#include "ui/views/scene_view.h"

namespace ffti {

std::vector<ViewTab> createViewTabs(Session& session) {
    auto* compare = new SceneView(session, [](const Scene& scene) { return compareFigure(scene); });
    compare->showEarlyResults();
    std::vector<ViewTab> tabs{
        {ViewId::Compare, "Compare", "A, B and their difference", compare},
    };
    for (const ViewTab& tab : tabs)
        tab.widget->setObjectName(QString::fromStdString(nameOf(tab.id)) + "View");
    return tabs;
}

} // namespace ffti
