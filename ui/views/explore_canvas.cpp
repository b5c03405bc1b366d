#include "ui/views/explore_canvas.h"

#include "core/experiment/edits.h"
#include "ui/figure/coordinates.h"
#include "ui/plots/explore_arrangement.h"
#include "ui/plots/explore_figure.h"
#include "ui/plots/filter_handles.h"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>

namespace ffti {
namespace {

/// The cell at a coordinate, as the axis numbers it.
Index nearestCell(const PlaneAxis& axis, double coordinate) {
    return std::clamp<Index>(std::llround(coordinate), axis.firstCoordinate, axis.firstCoordinate + axis.length - 1);
}

/// A hand can't place it more finely, and the rest would only be noise in the field and the file.
double toFourDigits(double value) {
    return QString::number(value, 'g', 4).toDouble();
}

} // namespace

ExploreCanvas::ExploreCanvas(Session& session) : SceneView(session, exploreFigure) {
    setObjectName("exploreFigure");
}

std::optional<ExploreCanvas::Gesture> ExploreCanvas::gestureAt(QPointF position) const {
    const Experiment& experiment = session().experiment();
    const Transform& transform = experiment.transform;
    const bool isShown = comparison() && comparison()->transform() == transform && !isStale();
    const auto hit = isShown ? hitAt(position) : std::nullopt;
    if (!hit || hit->part != Hit::Part::Plot)
        return std::nullopt;
    const QString& id = hit->panel.id;
    const ViewState& view = session().view();
    const bool canBeCut = experiment.signal && !transform.isInverse();
    if (canBeCut && id == "source")
        return Gesture{*hit, sourceGrid(experiment, view), experiment, position, position, {}};
    if (canBeCut && id.startsWith("signal") && tool_ == Tool::Segment)
        return Gesture{*hit, {transform, view, Domain::Signal, transform.shape}, experiment, position, position, {}};
    if (!id.startsWith("spectrum"))
        return std::nullopt;
    const Grid grid(transform, view, Domain::Spectrum, exploredShape(transform, view));
    if (tool_ == Tool::Erase || tool_ == Tool::Restore)
        return Gesture{*hit, grid, experiment, position, position, emptyStrokeAt(*hit, grid, position)};
    if (const auto handle = handleAt(*hit, grid, position))
        return Gesture{*hit, grid, experiment, position, position, *handle};
    return std::nullopt;
}

std::optional<ExploreCanvas::Handle> ExploreCanvas::handleAt(const Hit& hit, const Grid& grid, QPointF position) const {
    const Experiment& experiment = session().experiment();
    const auto frequencyOf = [&](QPointF pixel) {
        return frequencyAt(experiment.transform, grid, toData(hit.panel, hit.plot, pixel));
    };
    const double here = frequencyOf(position);
    const double reach = 0.7 * chart().em();
    double nearest = 0;
    for (const QPointF away : {QPointF(reach, 0), QPointF(-reach, 0), QPointF(0, reach), QPointF(0, -reach)})
        nearest = std::max(nearest, std::abs(frequencyOf(position + away) - here));

    std::optional<Handle> handle;
    for (std::size_t step = 0; step < experiment.steps.size(); ++step) {
        const auto* filter = std::get_if<Filter>(&experiment.steps[step]);
        for (std::size_t limit = 0; filter != nullptr && limit < filter->limits.size(); ++limit)
            if (const double distance = std::abs(filter->limits[limit] - here); distance <= nearest) {
                nearest = distance;
                handle = {step, limit};
            }
    }
    return handle;
}

BrushStroke ExploreCanvas::emptyStrokeAt(const Hit& hit, const Grid& grid, QPointF position) const {
    const QPointF half(chart().em() / 2, chart().em() / 2);
    const QPointF letter = toData(hit.panel, hit.plot, position + half) - toData(hit.panel, hit.plot, position - half);
    const auto widthOf = [&](double bins) { return brushWidth_.value_or(std::max(1.0, std::floor(std::abs(bins)))); };
    BrushStroke stroke{.widths = std::vector<double>(grid.shape().size(), 1),
                       .restores = tool_ == Tool::Restore,
                       .tied = session().view().tied};
    stroke.widths[grid.plane().columns.axis] = widthOf(letter.x());
    if (!grid.isLine())
        stroke.widths[grid.plane().rows.axis] = widthOf(letter.y());
    return stroke;
}

QPointF ExploreCanvas::pointInData(QPointF position) const {
    const Hit& hit = gesture_->hit;
    return toData(hit.panel, hit.plot,
                  {std::clamp(position.x(), hit.plot.left(), hit.plot.right()),
                   std::clamp(position.y(), hit.plot.top(), hit.plot.bottom())});
}

void ExploreCanvas::moveHandle(Handle handle) {
    Steps steps = gesture_->before.steps;
    std::vector<double>& limits = std::get<Filter>(steps[handle.step]).limits;
    limits[handle.limit] =
        toFourDigits(frequencyAt(gesture_->before.transform, gesture_->grid, pointInData(gesture_->end)));
    std::ranges::sort(limits);
    edits_->edit([&](Experiment& experiment) { experiment.steps = steps; });
}

void ExploreCanvas::extendStroke(BrushStroke& stroke) {
    const Plane& plane = gesture_->grid.plane();
    const QPointF point = pointInData(gesture_->end);
    Position bin = plane.origin;
    bin[plane.columns.axis] = nearestCell(plane.columns, point.x());
    if (!plane.isLine())
        bin[plane.rows.axis] = nearestCell(plane.rows, point.y());
    if (!stroke.path.empty() && stroke.path.back() == bin)
        return;
    stroke.path.push_back(bin);
    edits_->edit([&](Experiment& experiment) {
        experiment.steps = gesture_->before.steps;
        addStroke(experiment.steps, stroke);
    });
}

void ExploreCanvas::pickSegment() {
    const Experiment& before = gesture_->before;
    const Shape whole = unpaddedShape(before);
    const SignalSegment earlier = before.signal->segment.value_or(SignalSegment{whole, Position(whole.size()), whole});
    const bool onSource = gesture_->hit.panel.id == "source";
    SignalSegment segment = earlier;
    const auto cut = [&](PlaneAxis axis, double from, double to) {
        // The signal's own panel counts from the earlier segment's start, and may go on into the padding.
        if (!onSource)
            axis.length = earlier.lengths[axis.axis];
        const Index first = nearestCell(axis, std::min(from, to));
        segment.first[axis.axis] = first + (onSource ? 0 : earlier.first[axis.axis]);
        segment.lengths[axis.axis] = nearestCell(axis, std::max(from, to)) - first + 1;
        return segment.lengths[axis.axis] > 1;
    };
    const Plane& plane = gesture_->grid.plane();
    const QPointF from = pointInData(gesture_->start);
    const QPointF to = pointInData(gesture_->end);
    if (!cut(plane.columns, from.x(), to.x()) || (!plane.isLine() && !cut(plane.rows, from.y(), to.y())))
        return;
    edits_->edit([&](Experiment& experiment) {
        if (unpaddedShape(experiment) == whole)
            setSegment(experiment, segment);
    });
    session().changeView([](ViewState& view) { view.signalZoom = wholeView; });
}

void ExploreCanvas::follow(QPointF position) {
    gesture_->end = position;
    if (const auto* handle = std::get_if<Handle>(&gesture_->held))
        moveHandle(*handle);
    else if (auto* stroke = std::get_if<BrushStroke>(&gesture_->held))
        extendStroke(*stroke);
    else
        updateMarks();
}

std::vector<Mark> ExploreCanvas::marks() const {
    std::vector<Mark> marks = SceneView::marks();
    if (!gesture_ || !std::holds_alternative<std::monostate>(gesture_->held))
        return marks;
    const QRectF& plot = gesture_->hit.plot;
    QRectF box = QRectF(gesture_->start, gesture_->end).normalized();
    if (gesture_->grid.isLine())
        box = {box.left(), plot.top(), box.width(), plot.height()};
    marks.push_back({box.intersected(plot), theme().highlight, 2});
    return marks;
}

void ExploreCanvas::mousePressEvent(QMouseEvent* event) {
    endGesture();
    const bool isPlain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    gesture_ = isPlain ? gestureAt(event->position()) : std::nullopt;
    if (!gesture_)
        return SceneView::mousePressEvent(event);
    edits_.emplace(session(),
                   std::array{"Choose a segment", "Move a filter's limit", "Brush stroke"}.at(gesture_->held.index()));
    session().setCursor(std::nullopt, false);
    if (std::holds_alternative<BrushStroke>(gesture_->held))
        follow(event->position());
}

void ExploreCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (gesture_)
        return follow(event->position());
    Qt::CursorShape shape = Qt::ArrowCursor;
    if (const auto offered = gestureAt(event->position()))
        shape = std::holds_alternative<Handle>(offered->held) ? Qt::OpenHandCursor : Qt::CrossCursor;
    setCursor(shape);
    SceneView::mouseMoveEvent(event);
}

void ExploreCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!gesture_)
        return SceneView::mouseReleaseEvent(event);
    const bool hasMoved =
        (gesture_->end - gesture_->start).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (hasMoved && std::holds_alternative<std::monostate>(gesture_->held))
        pickSegment();
    endGesture();
}

void ExploreCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto offered = gestureAt(event->position());
    if (offered && std::holds_alternative<BrushStroke>(offered->held))
        return mousePressEvent(event);
    SceneView::mouseDoubleClickEvent(event);
}

void ExploreCanvas::resizeEvent(QResizeEvent* event) {
    const QSizeF room = QSizeF(size()) / fontInfo().pixelSize();
    setBuilder([room](const Scene& scene) { return arrangedFor(room, exploreFigure(scene)); });
    SceneView::resizeEvent(event);
}

void ExploreCanvas::hideEvent(QHideEvent* event) {
    endGesture();
    SceneView::hideEvent(event);
}

void ExploreCanvas::endGesture() {
    edits_.reset();
    if (std::exchange(gesture_, std::nullopt))
        updateMarks();
}

} // namespace ffti
