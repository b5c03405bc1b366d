#include "ui/figure/figure_painter.h"

#include "core/support/memory.h"
#include "ui/figure/panel_painter.h"
#include "ui/figure/ticks.h"

#include <QFontMetricsF>
#include <QPainter>

#include <cmath>

namespace ffti {
namespace {

/// Level and upright lines as whole pixels, so that they are sharp.
void fillLine(QPainter& painter, const QLineF& line, double width, const QColor& colour) {
    const QRectF along = QRectF(line.p1(), line.p2()).normalized();
    const bool upright = along.width() < along.height();
    const QPointF corner = along.topLeft() - (upright ? QPointF(width / 2, 0) : QPointF(0, width / 2));
    painter.fillRect(QRect(corner.toPoint(), along.size().expandedTo({width, width}).toSize()), colour);
}

void paintFrame(QPainter& painter, const QRectF& area, double width, const QColor& colour) {
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area.adjusted(-width / 2, -width / 2, width / 2, width / 2));
}

void paintColourBar(QPainter& painter, const ColourBar& bar, const QRect& area, double em, const Theme& theme) {
    QImage strip(area.size(), QImage::Format_RGB32);
    for (int y = 0; y < area.height(); ++y)
        std::fill_n(
            reinterpret_cast<QRgb*>(strip.scanLine(y)), area.width(),
            colourAt(coloursOf(bar.map), 1 - (static_cast<float>(y) + 0.5F) / static_cast<float>(area.height())));
    painter.drawImage(area, strip);
    paintFrame(painter, area, hairline(em), theme.frame);
    if (const double along = bar.mark ? fractionAlong(bar.axis, *bar.mark) : -1; along >= 0 && along <= 1)
        paintLegendGlyph(painter, {Glyph::Pointer, theme.highlight, {}},
                         QRectF(area.left(), area.top() + area.height() * (1 - along), 0, 0), em, theme);
}

void paintText(QPainter& painter, const PlacedText& text) {
    painter.setFont(text.font);
    const double ascent = QFontMetricsF(text.font).ascent();
    if (!text.upright) {
        painter.drawText(QPointF(text.box.left(), text.box.top() + ascent).toPoint(), text.text);
        return;
    }
    painter.save();
    painter.translate(QPointF(text.box.left() + ascent, text.box.bottom()).toPoint());
    painter.rotate(-90);
    painter.drawText(QPoint(), text.text);
    painter.restore();
}

} // namespace

void paintFigure(QPainter& painter, const Figure& figure, const FigureLayout& layout, const Theme& theme) {
    const double em = layout.em();
    painter.fillRect(QRect({}, layout.size), theme.background);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::LosslessImageRendering);
    for (std::size_t i = 0; i < figure.panels.size(); ++i) {
        const Panel& panel = figure.panels[i];
        const PanelLayout& placed = layout.panels[i];
        const Content content = panel.content ? panel.content({placed.plot.size(), em}) : Content{};
        if (content.raster.isNull() && !content.series.empty())
            for (const QLineF& line : placed.gridLines)
                fillLine(painter, line, hairline(em), theme.grid);
        paintFrame(painter, placed.frame, hairline(em), theme.frame);
        paintContent(painter, panel, placed, content, layout.font, theme);
        if (!placed.colourBar.isEmpty())
            paintColourBar(painter, *panel.colourBar, placed.colourBar, em, theme);
    }
    for (const QLineF& mark : layout.tickMarks)
        fillLine(painter, mark, hairline(em), theme.frame);
    for (std::size_t i = 0; i < figure.legend.size(); ++i)
        paintLegendGlyph(painter, figure.legend[i], layout.legendGlyphs[i], em, theme);
    painter.setPen(theme.text);
    for (const PlacedText& text : layout.texts)
        paintText(painter, text);
}

QImage renderFigure(const Figure& figure, const FigureLayout& layout, const Theme& theme) {
    // The page, and up to a page's worth of peaks and rasters for its panels.
    constexpr double bytesPerPixel = 4 + 8 + 40;
    const auto what = fmt::format("a figure of {}x{} pixels", layout.size.width(), layout.size.height());
    requireMemory(bytesPerPixel * layout.size.width() * layout.size.height(), what);
    QImage image(layout.size, QImage::Format_RGB32);
    if (image.isNull())
        throw Error("{} can't be made: choose another size", what);
    QPainter painter(&image);
    paintFigure(painter, figure, layout, theme);
    painter.end();
    return image;
}

QFont figureFont(double pixelSize) {
    QFont font("DejaVu Sans");
    font.setPixelSize(std::max(1, static_cast<int>(std::lround(pixelSize))));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

} // namespace ffti
