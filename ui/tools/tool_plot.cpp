#include "ui/tools/tool_plot.h"

#include "ui/figure/panel_painter.h"

#include <QMouseEvent>
#include <QPainter>

namespace ffti {

void ToolPlot::setResult(const ToolResult& result, std::shared_ptr<const ToolFigure> drawn) {
    drawn_ = std::move(drawn);
    pointAt({});
    setSource([figure = result.figure](const Theme& colours) { return figure(colours).figure; });
}

std::optional<ToolFigure::Target> ToolPlot::targetAt(QPointF position) const {
    // Until it settles, the frame may be that of another result.
    if (!drawn_ || !isSettled() || isStale() || !frame() || frame()->image.isNull())
        return std::nullopt;
    return drawn_->targetAt(frame()->layout, position * frame()->layout.size.width() / width());
}

void ToolPlot::pointAt(const std::optional<ToolFigure::Target>& target) {
    pointed_ = target;
    setCursor(target ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
    emit pointedAt(target ? std::optional(target->item) : std::nullopt);
}

void ToolPlot::paintOverlay(QPainter& painter) {
    if (!pointed_ || !isSettled())
        return;
    const FigureLayout& layout = frame()->layout;
    const QRectF area =
        toPixels(frame()->figure.panels[pointed_->panel], layout.panels[pointed_->panel].plot, pointed_->area);
    painter.setPen(QPen(theme().highlight, 2 * hairline(layout.em())));
    painter.drawRect(atLeast(area, 1.2 * layout.em()));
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
