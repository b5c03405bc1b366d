#include "ui/session/navigation.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/grid.h"
#include "ui/session/session.h"

#include <cmath>

namespace ffti {
namespace {

Cursor cursorOrFirst(const Session& session) {
    const Transform& transform = session.comparison()->transform();
    return session.cursor().value_or(Cursor{outputDomain(transform), Position(transform.shape.size())});
}

/// Close enough to tell cells apart.
void zoomInOn(Session& session, const Cursor& cursor) {
    const Transform& transform = session.comparison()->transform();
    const QRectF near = gridOf(transform, session.view(), cursor).zoomAround(cursor.position, 64);
    if (near.width() < session.view().zoom.width() / 2 || near.height() < session.view().zoom.height() / 2)
        session.changeView([&](ViewState& view) { view.zoom = near; });
}

} // namespace

void zoomBy(Session& session, double factor, QPointF anchor) {
    if (!session.comparison())
        return;
    const Grid grid = gridOf(session.comparison()->transform(), session.view(), cursorOrFirst(session));
    const QRectF zoom = session.view().zoom;
    const auto rows = static_cast<double>(grid.plane().rows.length);
    const auto columns = static_cast<double>(grid.plane().columns.length);
    const double width = std::clamp(zoom.width() / factor, std::min(1.0, 3 / columns), 1.0);
    const double height = std::clamp(zoom.height() / factor, std::min(1.0, 3 / rows), 1.0);
    session.changeView([&](ViewState& view) {
        view.zoom = {zoom.x() + anchor.x() * (zoom.width() - width), zoom.y() + anchor.y() * (zoom.height() - height),
                     width, height};
    });
}

void zoomBy(Session& session, double factor) {
    QPointF anchor(0.5, 0.5);
    if (const auto cursor = session.cursor()) {
        const QRectF zoom = session.view().zoom;
        const QPointF cell =
            gridOf(session.comparison()->transform(), session.view(), *cursor).zoomAround(cursor->position, 1).center();
        const auto near = [](double fraction) { return fraction < 0.02 ? 0 : fraction > 0.98 ? 1 : fraction; };
        if (zoom.contains(cell))
            anchor = {near((cell.x() - zoom.x()) / zoom.width()), near((cell.y() - zoom.y()) / zoom.height())};
    }
    zoomBy(session, factor, anchor);
}

void fitView(Session& session) {
    session.changeView([](ViewState& view) {
        view.zoom = wholeView;
        view.colourLimits.reset();
    });
}

void changeContrast(Session& session, const Axis& current, double steps) {
    const double factor = std::pow(0.85, steps);
    const auto [low, high] = session.view().colourLimits.value_or(current.range);
    const Range limits =
        current.levels ? Range{high - (high - low) * factor, high} : Range{low * factor, high * factor};
    if (std::isnormal(limits.span()))
        session.changeView([&](ViewState& view) { view.colourLimits = limits; });
}

void moveCursor(Session& session, Index rows, Index columns) {
    if (!session.comparison())
        return;
    Cursor cursor = cursorOrFirst(session);
    const Plane plane = gridOf(session.comparison()->transform(), session.view(), cursor).plane();
    for (const auto& [axis, steps] : {std::pair(plane.rows, rows), std::pair(plane.columns, columns)})
        if (axis.axis >= 0 && session.cursor())
            cursor.position[axis.axis] =
                axis.indexAt(std::clamp<Index>(axis.placeOf(cursor.position[axis.axis]) + steps, 0, axis.length - 1));
    session.reveal(cursor);
}

void goToWorstCell(Session& session) {
    if (!session.comparison())
        return;
    const Transform& transform = session.comparison()->transform();
    const Cursor worst{outputDomain(transform),
                       positionOf(session.comparison()->norms.worstOffset, transform.outputShape())};
    zoomInOn(session, worst);
    session.reveal(worst);
}

void goToPartner(Session& session) {
    const auto cursor = session.cursor();
    if (!cursor || cursor->domain != Domain::Spectrum)
        return session.notify("Point at a bin of a spectrum first: only bins have a conjugate partner.");
    session.reveal({Domain::Spectrum, conjugatePartner(cursor->position, session.comparison()->transform())});
}

void showHighlight(Session& session, const Highlight& highlight) {
    const Transform& transform = session.comparison()->transform();
    session.changeView([&](ViewState& view) {
        view.view = ViewId::Compare;
        view.highlight = std::make_shared<const Highlight>(highlight);
        view.showsInput = view.showsInput || !highlight.inputCells.empty();
        view.zoom = wholeView;
    });
    if (!highlight.inputCells.empty() && session.comparison()->input)
        session.reveal({inputDomain(transform), positionOf(highlight.inputCells.front(), transform.inputShape())});
    else if (!highlight.outputCells.empty())
        session.reveal({outputDomain(transform), positionOf(highlight.outputCells.front(), transform.outputShape())});
}

} // namespace ffti
