#include "ui/widgets/scene_view.h"

#include "ui/figure/panel_painter.h"
#include "ui/plots/compare_figure.h"
#include "ui/session/navigation.h"
#include "ui/session/session.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace ffti {

SceneView::SceneView(Session& session, Builder builder, QWidget* parent)
    : FigureWidget(parent), session_(session), builder_(std::move(builder)) {
    setFocusPolicy(Qt::StrongFocus);
    // Most results arrive sooner than this, and a veil would only flicker.
    veilDelay_.setInterval(150);
    veilDelay_.setSingleShot(true);
    connect(&veilDelay_, &QTimer::timeout, this, [this] { setStale(true); });
    connect(&session, &Session::stateChanged, this, &SceneView::updateVeil);
    connect(this, &FigureWidget::frameShown, this, [this] {
        if (isSettled())
            updateVeil();
    });
    connect(&session, &Session::comparisonChanged, this, &SceneView::refresh);
    connect(&session, &Session::viewChanged, this, &SceneView::refresh);
    connect(&session, &Session::cursorChanged, this, qOverload<>(&QWidget::update));
    refresh();
}

void SceneView::redrawWithCursor() {
    connect(&session_, &Session::cursorChanged, this, &SceneView::refresh);
}

void SceneView::showEarlyResults() {
    showsEarlyResults_ = true;
    connect(&session_, &Session::earlyResultChanged, this, &SceneView::refresh);
}

void SceneView::refresh() {
    Scene scene = session_.scene({});
    Builder builder = builder_;
    if (const auto& early = session_.earlyResult(); early && showsEarlyResults_) {
        scene = {early->comparison, scene.view, {}, early->cache};
        builder = [awaited = early->awaited](const Scene& partial) { return compareFigure(partial, awaited); };
    }
    comparison_ = scene.comparison;
    setSource([scene, builder](const Theme& colours) mutable {
        scene.theme = colours;
        return scene.comparison ? builder(scene) : Figure{};
    });
}

void SceneView::updateVeil() {
    const bool current = session_.state() == Session::State::Current || (showsEarlyResults_ && session_.earlyResult());
    if (current && (isSettled() || !isVisible())) {
        veilDelay_.stop();
        setStale(false);
    } else if (session_.state() == Session::State::Failed) {
        setStale(true);
    } else if (!veilDelay_.isActive()) {
        veilDelay_.start();
    }
}

void SceneView::paintOverlay(QPainter& painter) {
    const auto cursor = session_.cursor();
    const FigureLayout& layout = frame()->layout;
    const Theme colours = theme();
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; cursor && i < layout.panels.size(); ++i) {
        const Panel& panel = frame()->figure.panels[i];
        const QRectF plot = layout.panels[i].plot;
        const auto area = panel.areaOf ? panel.areaOf(*cursor) : std::nullopt;
        const QRectF cell = area ? toPixels(panel, plot, *area).intersected(plot) : QRectF();
        if (cell.isEmpty())
            continue;
        const double width = hairline(layout.em()) * (session_.isCursorPinned() ? 2 : 1);
        for (const QPen& pen : {QPen(colours.background, width + 2), QPen(colours.cursor, width)}) {
            painter.setPen(pen);
            painter.drawRect(atLeast(cell, 0.6 * layout.em()));
        }
    }
}

void SceneView::pointAt(QPointF position, bool pin) {
    const auto hit = isStale() ? std::nullopt : hitAt(position);
    const auto cell = hit && hit->panel->cellAt ? hit->panel->cellAt(hit->point) : std::nullopt;
    if (pin)
        session_.setCursor(cell, !(session_.isCursorPinned() && cell == session_.cursor()));
    else if (cell && !session_.isCursorPinned())
        session_.setCursor(cell, false);
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    drag_ = Drag{event->position(), session_.view().zoom, {0, 0}};
    if (const auto hit = hitAt(event->position()); hit && hit->panel->extent) {
        const QRectF extent = *hit->panel->extent;
        drag_->perPixel = {hit->panel->x.range.span() / extent.width() / hit->plot.width(),
                           extent.height() > 0 ? hit->panel->y.range.span() / extent.height() / hit->plot.height() : 0};
    }
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_)
        return pointAt(event->position(), false);
    const QPointF moved = event->position() - drag_->start;
    drag_->moved = drag_->moved || moved.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (drag_->moved)
        session_.changeView([&](ViewState& view) {
            view.zoom =
                drag_->zoom.translated(-moved.x() * drag_->perPixel.width(), -moved.y() * drag_->perPixel.height());
        });
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ && !drag_->moved)
        pointAt(event->position(), true);
    drag_.reset();
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    session_.setCursor(session_.cursor(), false);
    fitView(session_);
}

bool SceneView::changeContrastAt(QPointF position, double steps) {
    for (std::size_t i = 0; frame() && i < frame()->layout.panels.size(); ++i) {
        const Panel& panel = frame()->figure.panels[i];
        const QRectF bar = inWidget(frame()->layout.panels[i].colourBar);
        const bool sides = panel.id.startsWith("a-") || panel.id.startsWith("b-");
        if (bar.isEmpty() || !bar.adjusted(0, 0, 3 * bar.width(), 0).contains(position) || !sides ||
            panel.colourBar->map == ColourMap::Phase)
            continue;
        changeContrast(session_, panel.colourBar->axis, steps);
        return true;
    }
    return false;
}

void SceneView::wheelEvent(QWheelEvent* event) {
    const double steps = event->angleDelta().y() / 120.0;
    if (changeContrastAt(event->position(), steps))
        return;
    const auto hit = hitAt(event->position());
    if (!hit || !hit->panel->extent)
        return event->ignore();
    const QPointF within = event->position() - hit->plot.topLeft();
    zoomBy(session_, std::pow(1.3, steps), {within.x() / hit->plot.width(), within.y() / hit->plot.height()});
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    const Index step = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (event->key()) {
    case Qt::Key_Left:
        return moveCursor(session_, 0, -step);
    case Qt::Key_Right:
        return moveCursor(session_, 0, step);
    case Qt::Key_Up:
        return moveCursor(session_, -step, 0);
    case Qt::Key_Down:
        return moveCursor(session_, step, 0);
    default:
        FigureWidget::keyPressEvent(event);
    }
}

} // namespace ffti
