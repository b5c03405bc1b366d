#include "ui/views/stages_view.h"

#include "core/teaching/stage_trace.h"
#include "ui/plots/stages_figure.h"
#include "ui/session/session.h"
#include "ui/views/view_controls.h"
#include "ui/widgets/scene_view.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace ffti {
namespace {

/// Up and Down follow the rows of the diagram, whose bins may be in any order.
class StagesCanvas : public SceneView {
public:
    explicit StagesCanvas(Session& session) : SceneView(session, stagesFigure) {}

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const bool changesRow = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
        if (!changesRow || panelCount() == 0 || !chart().panel(0).isDiagram)
            return SceneView::keyPressEvent(event);
        const Panel& panel = chart().panel(0);
        const auto cursor = session().cursor();
        const auto area = cursor && !isStale() ? panel.areaOf(*cursor) : std::nullopt;
        const double step = event->key() == Qt::Key_Up ? -1 : 1;
        const double row = area ? area->center().y() + step : 0;
        const auto next = panel.cellAt({0, row});
        if (!next)
            return;
        // Zoomed in, the view follows, and keeps the row clear of the headings.
        const QRectF whole = panel.extent.value();
        const double place = (row - whole.top()) / whole.height();
        session().changeView([place](ViewState& view) {
            QRectF& zoom = view.diagramZoom;
            const double top = zoom.top() + 0.3 * zoom.height();
            const double bottom = zoom.bottom() - 0.2 * zoom.height();
            zoom.translate(0, place - std::clamp(place, top, bottom));
        });
        session().setCursor(next, true);
    }
};

} // namespace

StagesView::StagesView(Session& session) {
    auto* figure = new StagesCanvas(session);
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
