#include "ui/figure/panel_painter.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace ffti {
namespace {

bool isFinite(QPointF point) {
    return std::isfinite(point.x()) && std::isfinite(point.y());
}

std::optional<QLineF> clipped(const QLineF& line, const QRectF& area) {
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double start, double step, double low, double high) {
        if (step == 0) {
            leave = start < low || start > high ? -1 : leave;
            return;
        }
        enter = std::max(enter, std::min((low - start) / step, (high - start) / step));
        leave = std::min(leave, std::max((low - start) / step, (high - start) / step));
    };
    narrow(line.x1(), line.dx(), area.left(), area.right());
    narrow(line.y1(), line.dy(), area.top(), area.bottom());
    if (!isFinite(line.p1()) || !isFinite(line.p2()) || enter > leave)
        return std::nullopt;
    return QLineF(line.pointAt(enter), line.pointAt(leave));
}

/// One source pixel for each of the plot's, so that cells are crisp in every format and viewer.
QImage enlarged(const QImage& raster, const QRectF& rasterArea, const QRect& target, bool flipped) {
    const auto sourceOf = [](int pixel, double start, double size, int count) {
        return std::clamp(static_cast<int>((pixel + 0.5 - start) / size * count), 0, count - 1);
    };
    std::vector<int> columns(target.width());
    for (int x = 0; x < target.width(); ++x)
        columns[x] = sourceOf(target.left() + x, rasterArea.left(), rasterArea.width(), raster.width());
    QImage image(target.size(), QImage::Format_RGB32);
    for (int y = 0, previous = -1; y < target.height(); ++y) {
        const int row = sourceOf(target.top() + y, rasterArea.top(), rasterArea.height(), raster.height());
        auto* to = reinterpret_cast<QRgb*>(image.scanLine(y));
        const auto* from =
            reinterpret_cast<const QRgb*>(raster.constScanLine(flipped ? raster.height() - 1 - row : row));
        if (row == previous)
            std::memcpy(to, image.constScanLine(y - 1), image.bytesPerLine());
        else
            std::ranges::transform(columns, to, [from](int column) { return from[column]; });
        previous = row;
    }
    return image;
}

void paintMarker(QPainter& painter, Glyph glyph, const QColor& colour, QPointF at, double em) {
    const double r = 0.3 * em;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    if (glyph == Glyph::Diamond) {
        painter.drawPolygon(
            QPolygonF({at + QPointF(r, 0), at + QPointF(0, r), at - QPointF(r, 0), at - QPointF(0, r)}));
    } else if (glyph == Glyph::Pointer) {
        painter.drawPolygon(QPolygonF({at + QPointF(r, 0), at + QPointF(-r, r), at + QPointF(-r, -r)}));
    } else if (glyph == Glyph::Ring || glyph == Glyph::Cross) {
        painter.setBrush(Qt::NoBrush);
        // The pale rim keeps the mark visible on a cell of its own colour.
        for (const QPen& pen : {QPen(QColor(255, 255, 255, 200), 0.28 * em), QPen(colour, 0.14 * em)}) {
            painter.setPen(pen);
            if (glyph == Glyph::Ring)
                painter.drawEllipse(at, 1.5 * r, 1.5 * r);
            else
                painter.drawLines(QList<QLineF>{{at - QPointF(r, r), at + QPointF(r, r)},
                                                {at + QPointF(-r, r), at + QPointF(r, -r)}});
        }
    } else {
        painter.drawEllipse(at, 0.6 * r, 0.6 * r);
    }
}

/// `keepsColours` is for heatmaps, where a tint would falsify the colours of cells that are wide enough to read.
void paintRegion(QPainter& painter, Glyph glyph, const QColor& colour, const QRectF& area, double em,
                 bool keepsColours = false) {
    const bool outlined =
        glyph == Glyph::Outline || (glyph == Glyph::Band && std::min(area.width(), area.height()) > 0.45 * em);
    QColor fill = colour;
    if (glyph == Glyph::Band)
        fill.setAlphaF(0.22F);
    if (glyph != Glyph::Outline && !(outlined && keepsColours))
        painter.fillRect(area, fill);
    if (outlined) {
        painter.setPen(QPen(colour, 1.6 * hairline(em)));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(area);
    }
}

QPen linePen(Glyph glyph, const QColor& colour, double em) {
    return {colour, 1.2 * hairline(em), glyph == Glyph::DashedLine ? Qt::DashLine : Qt::SolidLine,
            glyph == Glyph::DashedLine ? Qt::FlatCap : Qt::SquareCap};
}

class ContentPainter {
public:
    ContentPainter(QPainter& painter, const Panel& panel, const PanelLayout& placed, const QFont& font)
        : painter_(painter), panel_(panel), plot_(placed.plot), frame_(placed.frame), font_(font),
          em_(font.pixelSize()) {}

    void paint(const QImage& raster, const QRectF& rasterArea) {
        const QRectF area = toPixels(panel_, plot_, rasterArea);
        if (const QRect target = area.intersected(plot_).toRect(); !target.isEmpty())
            painter_.drawImage(target, enlarged(raster, area, target, !panel_.y.downwards));
    }

    void paint(const Regions& regions) {
        QRect last;
        for (const QRectF& data : regions.areas) {
            const QRectF exact = toPixels(panel_, plot_, data);
            if (exact.right() <= plot_.left() || exact.left() >= plot_.right() || exact.bottom() <= plot_.top() ||
                exact.top() >= plot_.bottom())
                continue;
            const QRectF area = atLeast(exact.intersected(plot_), (regions.glyph == Glyph::Outline ? 0.5 : 0.4) * em_)
                                    .intersected(frame_);
            // Zoomed out, thousands of neighbours fall on the same pixels.
            if (std::exchange(last, area.toRect()) == area.toRect())
                continue;
            paintRegion(painter_, regions.glyph, regions.colour, area, em_, panel_.colourBar.has_value());
            if (regions.glyph == Glyph::Band)
                paintTabs(regions.colour, area);
        }
    }

    void paint(const Series& series) {
        const bool joined = series.glyph == Glyph::Line || series.glyph == Glyph::DashedLine;
        const double base = std::clamp(0.0, panel_.y.range.low, panel_.y.range.high);
        const double foot =
            toPixels(panel_, plot_, QPointF(panel_.x.range.low, stemsRiseFromBottom() ? panel_.y.range.low : base)).y();
        QList<QLineF> lines;
        std::vector<QPointF> markers;
        QPointF previous(qQNaN(), qQNaN());
        for (const QPointF data : series.points) {
            const QPointF point = toPixels(panel_, plot_, data);
            if (joined || series.glyph == Glyph::Stems)
                if (const auto line =
                        clipped({joined ? previous : QPointF(point.x(), foot), point}, plot_.adjusted(-1, -1, 1, 1)))
                    lines.append(*line);
            if (!joined && isFinite(point) && frame_.contains(point))
                markers.push_back(point);
            previous = point;
        }
        painter_.setPen(linePen(series.glyph, series.colour, em_));
        painter_.drawLines(lines);
        for (const QPointF marker : markers)
            paintMarker(painter_, series.glyph, series.colour, marker, em_);
    }

    void paint(const Arrow& arrow) {
        const QLineF whole(toPixels(panel_, plot_, arrow.from), toPixels(panel_, plot_, arrow.to));
        const auto line = clipped(whole, plot_);
        if (!line || line->length() < 1)
            return;
        painter_.setPen(QPen(arrow.colour, 1.6 * hairline(em_)));
        painter_.drawLine(*line);
        if (!plot_.contains(whole.p2()))
            return;
        const auto barb = [&](double turn) {
            return whole.p2() + QLineF::fromPolar(0.7 * em_, whole.angle() + turn).p2();
        };
        painter_.setBrush(arrow.colour);
        painter_.drawPolygon(QPolygonF({whole.p2(), barb(160), barb(-160)}));
    }

    void paint(const std::vector<Label>& labels) {
        const QFontMetricsF metrics(font_);
        double shrink = 1;
        for (const Label& label : labels) {
            const QSizeF room = toPixels(panel_, plot_, label.area).size();
            const QSizeF needed = metrics.size(0, label.text);
            shrink = std::min({shrink, 0.94 * room.width() / needed.width(), room.height() / needed.height()});
        }
        if (labels.empty() || shrink < 0.6)
            return;
        QFont font = font_;
        font.setPixelSize(std::max(1, static_cast<int>(em_ * shrink)));
        painter_.setFont(font);
        for (const Label& label : labels) {
            const QRectF area = toPixels(panel_, plot_, label.area);
            QRectF ink({}, QFontMetricsF(font).size(0, label.text));
            ink.moveCenter(area.center());
            if (!frame_.contains(ink))
                continue;
            painter_.setPen(label.colour);
            painter_.drawText(area, Qt::AlignCenter | Qt::TextDontClip, label.text);
        }
    }

    void paintMessage(const QString& message, const QColor& colour) {
        painter_.setFont(font_);
        painter_.setPen(colour);
        painter_.drawText(plot_, Qt::AlignCenter | Qt::TextDontClip,
                          wrapText(message, font_, plot_.width() - em_).join('\n'));
    }

private:
    /// On a scale of decibels, zero is no special level.
    bool stemsRiseFromBottom() const { return panel_.y.isLogarithmic() || panel_.y.levels; }

    void paintTabs(const QColor& colour, const QRectF& band) {
        const double depth = plot_.top() - frame_.top() + hairline(em_);
        if (band.height() >= plot_.height() - 1 && band.width() < plot_.width())
            for (const double top : {plot_.top() - depth, plot_.bottom()})
                painter_.fillRect(QRectF(band.left(), top, band.width(), depth), colour);
        else
            for (const double left : {plot_.left() - depth, plot_.right()})
                painter_.fillRect(QRectF(left, band.top(), depth, band.height()), colour);
    }

    QPainter& painter_;
    const Panel& panel_;
    QRectF plot_;
    QRectF frame_;
    QFont font_;
    double em_;
};

} // namespace

void paintContent(QPainter& painter, const Panel& panel, const PanelLayout& placed, const Content& content,
                  const QFont& font, const Theme& theme) {
    ContentPainter parts(painter, panel, placed, font);
    if (!content.raster.isNull())
        parts.paint(content.raster, content.rasterArea);
    for (const Regions& regions : content.regions)
        parts.paint(regions);
    for (const Series& series : content.series)
        parts.paint(series);
    for (const Arrow& arrow : content.arrows)
        parts.paint(arrow);
    parts.paint(content.labels);
    if (!content.message.isEmpty())
        parts.paintMessage(content.message, theme.text);
}

void paintLegendGlyph(QPainter& painter, const LegendEntry& entry, const QRectF& box, double em, const Theme& theme) {
    const Glyph glyph = entry.glyph;
    if (glyph == Glyph::Fill || glyph == Glyph::Outline || glyph == Glyph::Band) {
        paintRegion(painter, glyph, entry.colour, box, em);
        if (glyph == Glyph::Fill && entry.colour == theme.background)
            paintRegion(painter, Glyph::Outline, theme.frame, box, em);
    } else if (glyph == Glyph::Line || glyph == Glyph::DashedLine) {
        painter.setPen(linePen(glyph, entry.colour, em));
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
    } else {
        paintMarker(painter, glyph, entry.colour, box.center(), em);
    }
}

double hairline(double em) {
    return std::max(1.0, std::round(em / 14));
}

QRectF atLeast(QRectF area, double least) {
    const QPointF centre = area.center();
    area.setSize(area.size().expandedTo({least, least}));
    area.moveCenter(centre);
    return area;
}

} // namespace ffti
