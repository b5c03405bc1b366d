#include "ui/figure/qcp/legend.h"

#include "ui/figure/qcp/glyphs.h"
#include "ui/figure/text.h"

namespace ffti {
namespace {

/// The room before an entry's text, in ems.
constexpr double iconRoom = 1.5;

class LegendItem : public QCPAbstractLegendItem {
public:
    LegendItem(QCPLegend* legend, LegendEntry entry, const ChartStyle& style)
        : QCPAbstractLegendItem(legend), entry_(std::move(entry)), style_(style) {}

private:
    QRect clipRect() const override { return parentPlot()->viewport(); }

    void draw(QCPPainter* painter) override {
        const double em = style_.em();
        painter->setFont(style_.font);
        painter->setPen(style_.theme.text);
        painter->drawText(outerRect().adjusted(style_.ems(iconRoom), 0, 0, 0), Qt::TextDontClip, entry_.text);
        const double line = QFontMetricsF(style_.font).height();
        painter->setAntialiasing(true);
        drawIcon(*painter, {QPointF(outerRect().topLeft()) + QPointF(0, (line - 0.8 * em) / 2), QSizeF(1.1, 0.8) * em});
    }

    void drawIcon(QCPPainter& painter, const QRectF& box) const {
        if (isRegion(entry_.glyph))
            return drawRegion(painter, entry_.glyph, entry_.colour, box, style_);
        if (isLine(entry_.glyph)) {
            painter.setPen(linePen(entry_.glyph, entry_.colour, style_));
            return painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
        }
        for (const QCPScatterStyle& marker : markersOf(entry_.glyph, entry_.colour, style_)) {
            marker.applyTo(&painter, Qt::NoPen);
            marker.drawShape(&painter, box.center());
        }
    }

    LegendEntry entry_;
    const ChartStyle& style_;
};

} // namespace

void FlowLegend::setEntries(const std::vector<LegendEntry>& entries, const ChartStyle& style, int width) {
    constexpr int mostLines = 3;
    clearItems();
    places_.clear();
    extent_ = {0, 0};
    setBorderPen(Qt::NoPen);
    setBrush(Qt::NoBrush);
    QPoint next;
    for (LegendEntry entry : entries) {
        entry.text = wrapText(entry.text, style.font, width - style.ems(iconRoom), mostLines).text;
        const QSize size = QFontMetrics(style.font).size(0, entry.text) + QSize(style.ems(iconRoom), 0);
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, extent_.height()};
        places_.emplace_back(next, size);
        extent_ = extent_.expandedTo({next.x() + size.width(), next.y() + size.height()});
        next.rx() += size.width() + style.ems(1.2);
        addItem(new LegendItem(this, entry, style));
    }
}

void FlowLegend::updateLayout() {
    for (int index = 0; index < std::ssize(places_); ++index)
        item(index)->setOuterRect(places_[index].translated(outerRect().topLeft()));
}

} // namespace ffti
