#include "ui/session/navigation.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/compare_figure.h"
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
    const QRectF zoom = session.view().zoomOf(cursor.domain);
    if (near.width() < zoom.width() / 2 || near.height() < zoom.height() / 2)
        session.changeView([&](ViewState& view) { view.zoomOf(cursor.domain) = near; });
}

/// As fractions of an axis of that many cells. Too narrow a range grows about its middle.
Range fractionsOf(Range range, double start, double length) {
    if (length <= 0)
        return {0, 1};
    const double shortfall = std::max(0.0, std::min(length, 3.0) - range.span()) / 2;
    return {(range.low - shortfall - start) / length, (range.high + shortfall - start) / length};
}

/// Near an end the anchor is that end, so that the first and the last cell stay in view.
double anchorAt(double fraction) {
    if (fraction < 0.02)
        return 0;
    return fraction > 0.98 ? 1 : fraction;
}

Range narrowed(Range range, double factor, double anchor) {
    const double span = range.span() / factor;
    const double low = range.low + anchor * (range.span() - span);
    return {low, low + span};
}

} // namespace

void zoomTo(Session& session, const Panel& panel, Range x, Range y) {
    if (!panel.extent)
        return;
    const Range across = fractionsOf(x, panel.extent->left(), panel.extent->width());
    const Range down = fractionsOf(y, panel.extent->top(), panel.extent->height());
    if (std::isfinite(across.span()) && std::isfinite(down.span()))
        session.changeView([&](ViewState& view) {
            view.zoomOf(panel) = {across.low, down.low, across.span(), down.span()};
        });
}

void zoomBy(Session& session, double factor) {
    if (!session.comparison())
        return;
    if (session.view().view == ViewId::Stages)
        return session.changeView([factor](ViewState& view) {
            const QPointF centre = view.diagramZoom.center();
            view.diagramZoom.setSize(view.diagramZoom.size() / factor);
            view.diagramZoom.moveCenter(centre);
        });
    const Cursor cursor = cursorOrFirst(session);
    const Grid grid = gridOf(session.comparison()->transform(), session.view(), cursor);
    const QRectF zoom = session.view().zoomOf(cursor.domain);
    const QPointF cell = grid.zoomAround(cursor.position, 1).center();
    QPointF anchor(0.5, 0.5);
    if (session.cursor() && zoom.contains(cell))
        anchor = {anchorAt((cell.x() - zoom.x()) / zoom.width()), anchorAt((cell.y() - zoom.y()) / zoom.height())};
    const Panel panel = grid.panel();
    zoomTo(session, panel, narrowed(panel.x.range, factor, anchor.x()), narrowed(panel.y.range, factor, anchor.y()));
}

void fitView(Session& session) {
    session.changeView([](ViewState& view) {
        view.spectrumZoom = view.signalZoom = view.diagramZoom = wholeView;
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
        view.focus.clear();
        view.highlight = std::make_shared<const Highlight>(highlight);
        view.showsInput = view.showsInput || !highlight.inputCells.empty();
        view.showsRatio = view.showsRatio || !pointsAtCells(highlight);
        view.spectrumZoom = view.signalZoom = wholeView;
    });
    if (!highlight.inputCells.empty() && session.comparison()->input)
        session.reveal({inputDomain(transform), positionOf(highlight.inputCells.front(), transform.inputShape())});
    else if (!highlight.outputCells.empty())
        session.reveal({outputDomain(transform), positionOf(highlight.outputCells.front(), transform.outputShape())});
}

void explore(Session& session, bool isPicture) {
    session.changeView([isPicture](ViewState& view) {
        view.view = ViewId::Explore;
        view.focus.clear();
        view.spectrumZoom = view.signalZoom = wholeView;
        view.colourLimits.reset();
        view.showsWhole = isPicture;
        view.centred = view.centred || isPicture;
        // On a linear axis, most of what is heard would lie in the first few pixels.
        view.logX = !isPicture;
    });
}

} // namespace ffti
