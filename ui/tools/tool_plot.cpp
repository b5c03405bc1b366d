#include "ui/tools/tool_plot.h"

#include "ui/figure/coordinates.h"

#include <QMouseEvent>

namespace ffti {

void ToolPlot::setResult(const ToolResult& result, std::shared_ptr<const ToolFigure> drawn) {
    drawn_ = std::move(drawn);
    pointAt({});
    setSource([figure = result.figure](const Theme& colours) { return figure(colours).figure; });
}

std::optional<ToolFigure::Target> ToolPlot::targetAt(QPointF position) const {
    // Until it settles, the frame may be that of another result.
    if (!drawn_ || !isSettled() || isStale() || panelCount() == 0)
        return std::nullopt;
    return drawn_->targetAt(chart(), position);
}

void ToolPlot::pointAt(const std::optional<ToolFigure::Target>& target) {
    pointed_ = target;
    setCursor(target ? Qt::PointingHandCursor : Qt::ArrowCursor);
    updateMarks();
    emit pointedAt(target ? std::optional(target->item) : std::nullopt);
}

std::vector<Mark> ToolPlot::marks() const {
    if (!pointed_ || !isSettled() || pointed_->panel >= panelCount())
        return {};
    const QRectF area = toPixels(chart().panel(pointed_->panel), chart().placeOf(pointed_->panel).plot, pointed_->area);
    return {{atLeast(area, 1.2 * chart().em()), theme().highlight, 2}};
}

void ToolPlot::mouseMoveEvent(QMouseEvent* event) {
    pointAt(targetAt(event->position()));
}

void ToolPlot::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto target = targetAt(event->position()); target && event->button() == Qt::LeftButton)
        emit clicked(target->item);
}

void ToolPlot::leaveEvent(QEvent* /*event*/) {
    pointAt({});
}

} // namespace ffti
