#include "ui/views/symmetry_canvas.h"

#include "ui/figure/coordinates.h"
#include "ui/plots/grid.h"
#include "ui/plots/symmetry_figure.h"
#include "ui/session/session.h"

#include <QMouseEvent>

namespace ffti {

SymmetryCanvas::SymmetryCanvas(Session& session, Editor& editor) : SceneView(session, symmetryFigure), editor_(editor) {
    setObjectName("symmetryFigure");
    redrawWithCursor();
}

std::optional<FigureWidget::Hit> SymmetryCanvas::drawableAt(QPointF position) const {
    const bool sameShape = comparison() && comparison()->transform().shape == session().experiment().transform.shape;
    const auto hit = drawing_ && sameShape && !isStale() ? hitAt(position) : std::nullopt;
    return hit && hit->part == Hit::Part::Plot && hit->panel.id.startsWith("signal") ? hit : std::nullopt;
}

void SymmetryCanvas::mousePressEvent(QMouseEvent* event) {
    const auto hit = drawableAt(event->position());
    if (!hit)
        return SceneView::mousePressEvent(event);
    const Panel& panel = hit->panel;
    const Range shown = panel.colourBar ? panel.colourBar->axis.range : panel.y.range;
    const double limit = std::max({shown.high, -shown.low, panel.colourBar ? std::abs(brush_) : 0});
    pen_ = Pen{panel,
               hit->plot,
               panel.colourBar ? Range{-limit, limit} : shown,
               session().newGesture(),
               event->button() == Qt::RightButton,
               {}};
    session().changeView([this](ViewState& view) { view.heldScale = pen_->scale; });
    drawTo(event->position());
}

void SymmetryCanvas::drawTo(QPointF position) {
    const Panel& panel = pen_->panel;
    const QRectF plot = pen_->plot;
    const QPointF point = toData(panel, plot,
                                 {std::clamp(position.x(), plot.left(), plot.right() - 0.5),
                                  std::clamp(position.y(), plot.top(), plot.bottom() - 0.5)});
    const Position cell = panel.cellAt(point).value().position;
    const Transform& transform = session().experiment().transform;
    if (!contains(transform.shape, cell))
        return;
    const double value = pen_->erases      ? 0
                         : panel.colourBar ? brush_
                                           : std::clamp(point.y(), pen_->scale.low, pen_->scale.high);
    Stroke stroke{pen_->last ? pen_->last->to : cell,
                  cell,
                  pen_->last ? pen_->last->last : value,
                  value,
                  panel.id == "signal-imaginary" ? Stroke::Part::Imaginary : Stroke::Part::Real,
                  Position(cell.size())};
    // Where cells are smaller than pixels, the brush keeps a width that can be seen.
    if (const Plane plane = Grid(transform, session().view(), Domain::Signal, transform.shape).plane();
        !plane.isLine()) {
        stroke.reach[plane.columns.axis] = static_cast<Index>(1.5 * panel.x.range.span() / plot.width());
        stroke.reach[plane.rows.axis] = static_cast<Index>(1.5 * panel.y.range.span() / plot.height());
    }
    if (!pen_->last || cell != pen_->last->to || value != pen_->last->last)
        editor_.draw(stroke, pen_->gesture);
    pen_->last = stroke;
}

void SymmetryCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (pen_)
        return drawTo(event->position());
    setCursor(drawableAt(event->position()) ? Qt::CrossCursor : Qt::ArrowCursor);
    SceneView::mouseMoveEvent(event);
}

void SymmetryCanvas::mouseReleaseEvent(QMouseEvent* event) {
    liftPen();
    SceneView::mouseReleaseEvent(event);
}

void SymmetryCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (drawableAt(event->position()))
        return mousePressEvent(event);
    SceneView::mouseDoubleClickEvent(event);
}

void SymmetryCanvas::contextMenuEvent(QContextMenuEvent* event) {
    // There the right button erases.
    if (!drawableAt(event->pos()))
        SceneView::contextMenuEvent(event);
}

void SymmetryCanvas::hideEvent(QHideEvent* event) {
    liftPen();
    SceneView::hideEvent(event);
}

void SymmetryCanvas::liftPen() {
    if (std::exchange(pen_, std::nullopt))
        session().changeView([](ViewState& view) { view.heldScale.reset(); });
}

} // namespace ffti
