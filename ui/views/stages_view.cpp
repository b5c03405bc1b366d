#include "ui/views/stages_view.h"

#include "core/teaching/stage_trace.h"
#include "ui/plots/stages_figure.h"
#include "ui/session/session.h"
#include "ui/views/view_controls.h"
#include "ui/widgets/scene_view.h"

#include <QBoxLayout>

namespace ffti {

StagesView::StagesView(Session& session) {
    auto* figure = new SceneView(session, stagesFigure);
    figure->setObjectName("stagesFigure");
    figure->redrawWithCursor();
    figure->redrawWithAssessment();
    Choice* algorithm = barChoice("stagesAlgorithm", "The algorithm that is drawn. A fault brings its own.",
                                  {"Radix 2, decimation in time", "Radix 2, decimation in frequency",
                                   "Radix 4, decimation in time", "Radix 4, decimation in frequency"});
    QHBoxLayout* bar = addBarAndBody(*this, figure);
    bar->addWidget(algorithm);
    bar->addStretch(1);
    algorithm->onChosen([&session](int index) {
        session.changeView([index](ViewState& view) { view.algorithm = stages::allAlgorithms.at(index); });
    });
    const auto follow = [algorithm, &session] {
        std::optional<stages::Algorithm> ofFault;
        if (session.comparison())
            ofFault = algorithmOfFault(*session.comparison(), session.assessment().get());
        algorithm->setEnabled(!ofFault);
        algorithm->setCurrentIndex(static_cast<int>(ofFault.value_or(session.view().algorithm)));
    };
    connect(&session, &Session::viewChanged, this, follow);
    connect(&session, &Session::assessmentChanged, this, follow);
}

} // namespace ffti
