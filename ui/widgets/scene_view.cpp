#include "ui/widgets/scene_view.h"

#include "ui/figure/coordinates.h"
#include "ui/plots/compare_figure.h"
#include "ui/session/navigation.h"
#include "ui/session/session.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>

#include <cmath>

namespace ffti {
namespace {

using Part = FigureWidget::Hit::Part;

/// The part of an axis between two fractions of its length.
Range between(const Axis& axis, double from, double to) {
    return {coordinateAlong(axis, std::min(from, to)), coordinateAlong(axis, std::max(from, to))};
}

/// Along each axis, from its low end.
QPointF fractionsAt(const FigureWidget::Hit& hit, QPointF position) {
    const double down = (position.y() - hit.plot.top()) / hit.plot.height();
    return {(position.x() - hit.plot.left()) / hit.plot.width(), hit.panel.y.downwards ? down : 1 - down};
}

/// The scale that the view's colour limits set, if that is what was hit: a colour bar, or a line's y axis.
std::optional<Axis> limitsAt(const FigureWidget::Hit& hit) {
    const Panel& panel = hit.panel;
    const bool followsLimits =
        panel.id.startsWith("a-") || panel.id.startsWith("b-") || panel.id.startsWith("spectrum-");
    if (!followsLimits || panel.id.endsWith("-phase"))
        return std::nullopt;
    if (hit.part == Part::ColourBar && panel.colourBar)
        return panel.colourBar->axis;
    if (hit.part == Part::YAxis && !panel.colourBar)
        return panel.y;
    return std::nullopt;
}

} // namespace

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
    connect(&session, &Session::dragEnded, this, &SceneView::refresh, Qt::QueuedConnection);
    connect(&session, &Session::cursorChanged, this, [this] {
        updateMarks();
        if (session_.view().showsProfiles && session_.view().view == ViewId::Compare && !isThumbnail_)
            refresh();
    });
    // Most frames arrive sooner than this too, and stretching the old one would only double the work.
    stretchDelay_.setInterval(30);
    stretchDelay_.setSingleShot(true);
    connect(&stretchDelay_, &QTimer::timeout, this, &SceneView::stretchToZoom);
    refresh();
}

void SceneView::redrawWithCursor() {
    connect(&session_, &Session::cursorChanged, this, &SceneView::refresh);
}

void SceneView::redrawWithAssessment() {
    connect(&session_, &Session::assessmentChanged, this, &SceneView::refresh);
}

void SceneView::showEarlyResults() {
    showsEarlyResults_ = true;
    connect(&session_, &Session::earlyResultChanged, this, &SceneView::refresh);
}

void SceneView::setBuilder(Builder builder) {
    builder_ = std::move(builder);
    refresh();
}

void SceneView::refresh() {
    Scene scene = session_.scene({});
    Builder builder = builder_;
    if (const auto& early = session_.earlyResult(); early && showsEarlyResults_) {
        scene = {early->comparison, scene.view, {}, early->cache};
        builder = [awaited = early->awaited](const Scene& partial) { return compareFigure(partial, awaited); };
    }
    comparison_ = scene.comparison;
    if (isThumbnail_)
        scene.view.focus.clear();
    setSource([scene, builder](const Theme& colours) mutable {
        scene.theme = colours;
        return scene.comparison ? focused(builder(scene), scene.view) : Figure{};
    });
}

void SceneView::stretchToZoom() {
    if (isSettled() || isStale())
        return;
    for (std::size_t i = 0; i < panelCount(); ++i) {
        const Panel& panel = chart().panel(i);
        if (!panel.extent || panel.x.isLogarithmic())
            continue;
        const QRectF whole = *panel.extent;
        const QRectF zoom = session_.view().zoomOf(panel);
        const Range x{whole.left() + zoom.left() * whole.width(), whole.left() + zoom.right() * whole.width()};
        const Range y{whole.top() + zoom.top() * whole.height(), whole.top() + zoom.bottom() * whole.height()};
        chart().setRanges(i, x, whole.height() > 0 ? y : panel.y.range);
    }
    chart().replot();
    updateMarks();
}

void SceneView::updateVeil() {
    const bool current = session_.state() == Session::State::Current || (showsEarlyResults_ && session_.earlyResult());
    const bool followsHand = session_.isDragging() && session_.state() != Session::State::Failed;
    if (followsHand || (current && (isSettled() || !isVisible()))) {
        veilDelay_.stop();
        setStale(false);
    } else if (session_.state() == Session::State::Failed) {
        setStale(true);
    } else if (!veilDelay_.isActive()) {
        veilDelay_.start();
    }
}

std::vector<Mark> SceneView::marks() const {
    const auto cursor = session_.cursor();
    const Theme colours = theme();
    std::vector<Mark> marks;
    for (std::size_t i = 0; cursor && i < panelCount(); ++i) {
        const Panel& panel = chart().panel(i);
        const QRectF plot = chart().placeOf(i).plot;
        const auto area = panel.areaOf ? panel.areaOf(*cursor) : std::nullopt;
        const QRectF cell = area ? toPixels(panel, plot, *area).intersected(plot) : QRectF();
        if (!cell.isEmpty())
            marks.push_back({atLeast(cell, 0.6 * chart().em()), colours.cursor, session_.isCursorPinned() ? 2.0 : 1.0});
    }
    if (drag_ && drag_->drawsBox && drag_->end)
        marks.push_back({QRectF(drag_->start, *drag_->end).normalized().intersected(drag_->hit.plot), colours.cursor});
    if (showsFocus_)
        marks.push_back({rect().adjusted(1, 1, -1, -1), palette().color(QPalette::Highlight), 2});
    return marks;
}

void SceneView::focusInEvent(QFocusEvent* event) {
    constexpr std::array byKeys{Qt::TabFocusReason, Qt::BacktabFocusReason, Qt::ShortcutFocusReason};
    showsFocus_ = std::ranges::count(byKeys, event->reason()) > 0;
    updateMarks();
}

void SceneView::focusOutEvent(QFocusEvent* /*event*/) {
    showsFocus_ = false;
    updateMarks();
}

void SceneView::pointAt(QPointF position, bool pin) {
    const auto hit = isStale() ? std::nullopt : hitAt(position);
    std::optional<Cursor> cell;
    if (hit && hit->part == Part::Plot && hit->panel.cellAt)
        cell = hit->panel.cellAt(toData(hit->panel, hit->plot, position));
    if (pin)
        session_.setCursor(cell, !(session_.isCursorPinned() && cell == session_.cursor()));
    else if (cell && !session_.isCursorPinned())
        session_.setCursor(cell, false);
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const auto hit = hitAt(event->position());
    if (!hit)
        return pointAt(event->position(), true);
    const bool drawsBox =
        hit->part == Part::Plot && hit->panel.extent && event->modifiers().testFlag(Qt::ShiftModifier);
    drag_ = Drag{event->position(), *hit, drawsBox, {}};
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_)
        return pointAt(event->position(), false);
    if (drag_->end || (event->position() - drag_->start).manhattanLength() >= QApplication::startDragDistance() / 2.0)
        dragTo(event->position());
}

void SceneView::dragTo(QPointF position) {
    Drag& drag = drag_.value();
    drag.end = position;
    if (drag.drawsBox)
        return updateMarks();
    const Hit& hit = drag.hit;
    QPointF shift = fractionsAt(hit, drag.start) - fractionsAt(hit, position);
    if (const auto scale = limitsAt(hit)) {
        const double up = (position.y() - drag.start.y()) / hit.plot.height();
        return session_.changeView([&](ViewState& view) { view.colourLimits = between(*scale, up, up + 1); });
    }
    if (hit.part == Part::ColourBar)
        return;
    if (hit.part == Part::XAxis)
        shift.setY(0);
    if (hit.part == Part::YAxis)
        shift.setX(0);
    zoomTo(session_, hit.panel, between(hit.panel.x, shift.x(), shift.x() + 1),
           between(hit.panel.y, shift.y(), shift.y() + 1));
    if (!stretchDelay_.isActive())
        stretchDelay_.start();
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag)
        return;
    if (!drag->end)
        return pointAt(event->position(), true);
    if (!drag->drawsBox)
        return;
    const QRectF box = atLeast(QRectF(drag->start, *drag->end).normalized(), 1).intersected(drag->hit.plot);
    const QPointF from = fractionsAt(drag->hit, box.topLeft());
    const QPointF to = fractionsAt(drag->hit, box.bottomRight());
    const Panel& panel = drag->hit.panel;
    if (!box.isEmpty())
        zoomTo(session_, panel, between(panel.x, from.x(), to.x()), between(panel.y, from.y(), to.y()));
    updateMarks();
}

void SceneView::toggleFocus(const QString& panelId) {
    session_.changeView([&](ViewState& view) {
        view.focus = view.focus == panelId ? QString() : panelId;
        if (isThumbnail_) {
            view.view = ViewId::Compare;
            view.showsInput = true;
        }
    });
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event) {
    session_.setCursor(session_.cursor(), false);
    if (const auto hit = hitAt(event->position()); hit && hit->part == Part::Plot)
        toggleFocus(hit->panel.id);
    else
        fitView(session_);
}

void SceneView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto hit = hitAt(event->pos())) {
        const QString id = hit->panel.id;
        menu->addAction(session_.view().focus == id ? "Show all panels" : "Fill the view with this panel", this,
                        [this, id] { toggleFocus(id); });
        menu->addSeparator();
    }
    // The window gives each view the commands that suit a plot.
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void SceneView::wheelEvent(QWheelEvent* event) {
    const double steps = event->angleDelta().y() / 120.0;
    const auto hit = hitAt(event->position());
    if (!hit)
        return event->ignore();
    if (const auto scale = limitsAt(*hit))
        return changeContrast(session_, *scale, steps);
    if (!hit->panel.extent || hit->part == Part::ColourBar)
        return event->ignore();
    const QPointF anchor = fractionsAt(*hit, event->position());
    const auto narrowed = [steps](const Axis& axis, double about, bool stays) {
        const double share = stays ? 1 : std::pow(1.3, -steps);
        return between(axis, about * (1 - share), about * (1 - share) + share);
    };
    zoomTo(session_, hit->panel, narrowed(hit->panel.x, anchor.x(), hit->part == Part::YAxis),
           narrowed(hit->panel.y, anchor.y(), hit->part == Part::XAxis));
    if (!stretchDelay_.isActive())
        stretchDelay_.start();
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
