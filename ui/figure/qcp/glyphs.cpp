#include "ui/figure/qcp/glyphs.h"

namespace ffti {
namespace {

/// Opaque, because the pieces of a translucent line would show where they overlap.
QColor paled(const QColor& colour, const QColor& background) {
    return {(colour.red() + background.red()) / 2, (colour.green() + background.green()) / 2,
            (colour.blue() + background.blue()) / 2};
}

} // namespace

bool isLine(Glyph glyph) {
    return glyph == Glyph::Line || glyph == Glyph::WideLine || glyph == Glyph::DashedLine;
}

bool isRegion(Glyph glyph) {
    return glyph == Glyph::Fill || glyph == Glyph::Outline || glyph == Glyph::Band;
}

QPen linePen(Glyph glyph, const QColor& colour, const ChartStyle& style) {
    const double width = 1.2 * style.hairline();
    if (glyph == Glyph::DashedLine)
        return {colour, width, Qt::DashLine, Qt::FlatCap, Qt::BevelJoin};
    if (glyph == Glyph::WideLine)
        return {paled(colour, style.theme.background), 3 * width, Qt::SolidLine, Qt::SquareCap, Qt::BevelJoin};
    return {colour, width, Qt::SolidLine, Qt::SquareCap, Qt::BevelJoin};
}

std::vector<QCPScatterStyle> markersOf(Glyph glyph, const QColor& colour, const ChartStyle& style) {
    const double em = style.em();
    const QPen none(Qt::NoPen);
    if (glyph == Glyph::Diamond)
        return {{QCPScatterStyle::ssDiamond, none, colour, 0.6 * em}};
    if (glyph == Glyph::Circle)
        return {{QCPScatterStyle::ssCircle, linePen(Glyph::Line, colour, style), Qt::NoBrush, 0.6 * em}};
    if (glyph == Glyph::Pointer) {
        QPainterPath triangle;
        triangle.addPolygon(QPolygonF({{3, 0}, {-3, 3}, {-3, -3}}));
        return {{triangle, none, colour, 0.6 * em}};
    }
    if (glyph != Glyph::Ring && glyph != Glyph::Cross)
        return {{QCPScatterStyle::ssCircle, none, colour, 0.36 * em}};
    const auto shape = glyph == Glyph::Ring ? QCPScatterStyle::ssCircle : QCPScatterStyle::ssCross;
    const double size = (glyph == Glyph::Ring ? 0.9 : 0.6) * em;
    return {{shape, QPen(QColor(255, 255, 255, 200), 0.28 * em), Qt::NoBrush, size},
            {shape, QPen(colour, 0.14 * em), Qt::NoBrush, size}};
}

void drawRegion(QCPPainter& painter, Glyph glyph, const QColor& colour, const QRectF& area, const ChartStyle& style,
                bool keepsColours) {
    const bool isWideBand = glyph == Glyph::Band && std::min(area.width(), area.height()) > 0.45 * style.em();
    QColor fill = colour;
    if (glyph == Glyph::Band)
        fill.setAlphaF(0.22F);
    if (glyph != Glyph::Outline && !(isWideBand && keepsColours))
        painter.fillRect(area, fill);
    if (glyph == Glyph::Outline || isWideBand) {
        painter.setPen(QPen(colour, 1.6 * style.hairline()));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(area);
    }
}

void drawFrame(QCPPainter& painter, const QRect& area, const ChartStyle& style) {
    const auto width = static_cast<int>(style.hairline());
    const QRect outer = area.adjusted(-width, -width, width, width);
    for (const int top : {outer.top(), area.bottom() + 1})
        painter.fillRect(outer.left(), top, outer.width(), width, style.theme.frame);
    for (const int left : {outer.left(), area.right() + 1})
        painter.fillRect(left, outer.top(), width, outer.height(), style.theme.frame);
}

} // namespace ffti
