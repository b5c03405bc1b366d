#pragma once

#include "ui/figure/figure.h"

#include <QFont>
#include <QLine>

namespace ffti {

struct PlacedText {
    QString text;
    /// As it lies on the page, so tall for upright text.
    QRectF box;
    QFont font;
    /// Reads from the bottom up.
    bool upright = false;
};

struct PanelLayout {
    /// The area that the axes' ranges map onto.
    QRect plot;
    /// A little outside it, so that the first and last cells don't touch the line.
    QRect frame;
    QRect colourBar;
    std::vector<QLineF> gridLines;
};

/// Where everything goes, in device pixels.
struct FigureLayout {
    QSize size;
    /// The font that was asked for, or a smaller one if the text didn't fit.
    QFont font;
    std::vector<PanelLayout> panels;
    std::vector<PlacedText> texts;
    std::vector<QLineF> tickMarks;
    std::vector<QRectF> legendGlyphs;

    double em() const { return font.pixelSize(); }
};

/// The font has a size in pixels. No text overlaps other text or a plot.
FigureLayout layOut(const Figure& figure, QSize size, const QFont& font);

QPointF toPixels(const Panel& panel, const QRectF& plot, QPointF point);
QRectF toPixels(const Panel& panel, const QRectF& plot, const QRectF& area);
QPointF toData(const Panel& panel, const QRectF& plot, QPointF pixel);

/// Breaks at spaces, and within a word only if it is wider than a line.
QStringList wrapText(const QString& text, const QFont& font, double width);

} // namespace ffti
