#include "ui/figure/qcp/plottables.h"

#include "ui/figure/coordinates.h"
#include "ui/figure/qcp/axes.h"
#include "ui/figure/qcp/glyphs.h"
#include "ui/figure/text.h"

#include <cstring>

// Everything here is cut to the plot before it is drawn, because Qt's SVG writer has no clip paths.
namespace ffti {
namespace {

/// What QCustomPlot asks of a plottable whose ranges and selection are managed elsewhere.
class CellPlottable : public QCPAbstractPlottable {
public:
    explicit CellPlottable(const PanelPlot& panel)
        : QCPAbstractPlottable(panel.xAxis(), panel.yAxis()), panel_(panel) {}

    double selectTest(const QPointF& /*pos*/, bool /*onlySelectable*/, QVariant* /*details*/) const override {
        return -1;
    }
    QCPRange getKeyRange(bool& found, QCP::SignDomain /*domain*/) const override {
        found = false;
        return {};
    }
    QCPRange getValueRange(bool& found, QCP::SignDomain domain, const QCPRange& /*keys*/) const override {
        return getKeyRange(found, domain);
    }

protected:
    QRect clipRect() const override { return parentPlot()->viewport(); }
    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}
    /// QCustomPlot's own smoothing shifts by half a pixel, which suits lines but not areas.
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(false);
        painter->setRenderHint(QPainter::Antialiasing);
    }

    QRectF plot() const { return panel_.place().plot; }
    QRectF inPixels(const QRectF& area) const { return toPixels(panel_.panel(), plot(), area); }

    const PanelPlot& panel_;
};

/// One source pixel for each of the device's, so that cells are crisp in every format and viewer.
QImage enlarged(const QImage& raster, const QRectF& rasterArea, const QRect& target, bool flipped) {
    const auto sourceOf = [](int pixel, double start, double size, int count) {
        return std::clamp(static_cast<int>((pixel + 0.5 - start) / size * count), 0, count - 1);
    };
    std::vector<int> columns(target.width());
    for (int x = 0; x < target.width(); ++x)
        columns[x] = sourceOf(target.left() + x, rasterArea.left(), rasterArea.width(), raster.width());
    QImage image(target.size(), QImage::Format_RGB32);
    for (int y = 0, previous = -1; y < image.height(); ++y) {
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

/// Shows a raster that was made for the plot's size. QCPColorMap would sample the cells, and lose a lone one.
class Heatmap : public CellPlottable {
public:
    Heatmap(const PanelPlot& panel, const Content& content)
        : CellPlottable(panel), raster_(content.raster), area_(content.rasterArea) {}

private:
    void draw(QCPPainter* painter) override {
        const double ratio = painter->device()->devicePixelRatioF();
        const QTransform toDevice = QTransform::fromScale(ratio, ratio);
        const QRectF area = toDevice.mapRect(inPixels(area_));
        const QRect target = area.intersected(toDevice.mapRect(plot())).toRect();
        if (target.isEmpty())
            return;
        painter->setRenderHint(QPainter::Antialiasing, false);
        painter->drawImage(toDevice.inverted().mapRect(QRectF(target)),
                           enlarged(raster_, area, target, !panel_.panel().y.downwards));
    }

    QImage raster_;
    QRectF area_;
};

class RegionsPlottable : public CellPlottable {
public:
    RegionsPlottable(const PanelPlot& panel, Regions regions) : CellPlottable(panel), regions_(std::move(regions)) {}

private:
    void draw(QCPPainter* painter) override {
        const ChartStyle& style = panel_.style();
        const PanelPlace place = panel_.place();
        const double least = (regions_.glyph == Glyph::Outline ? 0.5 : 0.4) * style.em();
        // Widened, translucent areas would overlap, and show as stripes that the data doesn't have.
        const bool isVeil = regions_.colour.alpha() < 255;
        painter->setRenderHint(QPainter::Antialiasing, !isVeil);
        QRect last;
        for (const QRectF& data : regions_.areas) {
            const QRectF exact = toPixels(panel_.panel(), place.plot, data).intersected(place.plot);
            if (exact.isEmpty())
                continue;
            const QRectF area = isVeil ? snapped(exact) : atLeast(exact, least).intersected(place.frame);
            // Zoomed out, thousands of neighbours fall on the same pixels.
            if (std::exchange(last, area.toRect()) == area.toRect() || area.isEmpty())
                continue;
            drawRegion(*painter, regions_.glyph, regions_.colour, area, style, panel_.panel().colourBar.has_value());
            if (regions_.glyph == Glyph::Band)
                drawTabs(*painter, area);
        }
    }

    static QRectF snapped(const QRectF& area) { return {area.topLeft().toPoint(), area.bottomRight().toPoint()}; }

    void drawTabs(QCPPainter& painter, const QRectF& band) const {
        const QRectF area = plot();
        const double depth = panel_.style().inset() + panel_.style().hairline();
        if (band.height() >= area.height() - 1 && band.width() < area.width())
            for (const double top : {area.top() - depth, area.bottom()})
                painter.fillRect(QRectF(band.left(), top, band.width(), depth), regions_.colour);
        else
            for (const double left : {area.left() - depth, area.right()})
                painter.fillRect(QRectF(left, band.top(), depth, band.height()), regions_.colour);
    }

    Regions regions_;
};

class LabelsPlottable : public CellPlottable {
public:
    LabelsPlottable(const PanelPlot& panel, std::vector<Label> labels, const QFont& font)
        : CellPlottable(panel), labels_(std::move(labels)), font_(font) {}

private:
    void draw(QCPPainter* painter) override {
        const QRectF frame = panel_.place().frame;
        const QFontMetricsF metrics(font_);
        painter->setFont(font_);
        for (const Label& label : labels_) {
            const QRectF area = inPixels(label.area);
            QRectF ink({}, metrics.size(0, label.text));
            ink.moveCenter(area.center());
            if (!frame.contains(ink))
                continue;
            painter->setPen(label.colour);
            painter->drawText(area, Qt::AlignCenter | Qt::TextDontClip, label.text);
        }
    }

    std::vector<Label> labels_;
    QFont font_;
};

/// A curve whose markers may reach over the plot's edge.
class Curve : public QCPCurve {
public:
    explicit Curve(const PanelPlot& panel) : QCPCurve(panel.xAxis(), panel.yAxis()), reach_(panel.style().ems(0.6)) {}

private:
    QRect clipRect() const override { return QCPCurve::clipRect().adjusted(-reach_, -reach_, reach_, reach_); }

    /// Stroking a jagged line as one path takes a hundred times as long. QCustomPlot's own hint for that doesn't apply
    /// to files.
    void drawCurveLine(QCPPainter* painter, const QVector<QPointF>& points) const override {
        if (painter->modes().testFlag(QCPPainter::pmVectorized) || painter->pen().style() != Qt::SolidLine)
            return QCPCurve::drawCurveLine(painter, points);
        applyDefaultAntialiasingHint(painter);
        for (qsizetype i = 1; i < points.size(); ++i)
            if (const QLineF piece(points[i - 1], points[i]); std::isfinite(piece.dx() + piece.dy()))
                painter->drawLine(piece);
    }

    int reach_;
};

/// Turns the data's points into QCustomPlot's, by way of their fractions of the plot, where they are cut.
class Geometry {
public:
    explicit Geometry(const Panel& panel) : panel_(panel), x_(plottedAxis(panel.x)), y_(plottedAxis(panel.y)) {}

    QPointF fractionsOf(QPointF point) const {
        return {std::clamp(fractionAlong(panel_.x, point.x()), -1e6, 1e6),
                std::clamp(fractionAlong(panel_.y, point.y()), -1e6, 1e6)};
    }
    QPointF plotted(QPointF fractions) const {
        return {coordinateAlong(x_, fractions.x()), coordinateAlong(y_, fractions.y())};
    }

    static bool isInside(QPointF fractions) {
        constexpr double reach = 0.5 + 1e-6;
        return std::abs(fractions.x() - 0.5) <= reach && std::abs(fractions.y() - 0.5) <= reach;
    }

    static std::optional<QLineF> clipped(const QLineF& line) {
        if (std::isnan(line.dx()) || std::isnan(line.dy()))
            return std::nullopt;
        if (isInside(line.p1()) && isInside(line.p2()))
            return line;
        double enter = 0;
        double leave = 1;
        for (const auto& [start, step] : {std::pair(line.x1(), line.dx()), std::pair(line.y1(), line.dy())}) {
            if (step == 0 && (start < 0 || start > 1))
                return std::nullopt;
            if (step == 0)
                continue;
            enter = std::max(enter, std::min(-start / step, (1 - start) / step));
            leave = std::min(leave, std::max(-start / step, (1 - start) / step));
        }
        if (enter > leave)
            return std::nullopt;
        return QLineF(line.pointAt(enter), line.pointAt(leave));
    }

    /// The series' lines or stems, with NaN between their pieces.
    std::vector<QPointF> linesOf(const Series& series) const {
        // On a scale of decibels, zero is no special level.
        const bool risesFromBottom = panel_.y.isLogarithmic() || panel_.y.levels;
        const double foot = risesFromBottom ? 0 : std::clamp(fractionAlong(panel_.y, 0), 0.0, 1.0);
        std::vector<QPointF> path;
        QPointF previous(qQNaN(), qQNaN());
        QPointF penAt = previous;
        for (const QPointF data : series.points) {
            const QPointF point = fractionsOf(data);
            const QPointF from = series.glyph == Glyph::Stems ? QPointF(point.x(), foot) : previous;
            previous = point;
            const auto line = clipped({from, point});
            if (!line)
                continue;
            if (line->p1() != penAt) {
                const QPointF start = plotted(line->p1());
                if (!path.empty())
                    path.emplace_back(start.x(), qQNaN());
                path.push_back(start);
            }
            penAt = line->p2();
            path.push_back(plotted(penAt));
        }
        return path;
    }

    std::vector<QPointF> markersOf(const Series& series) const {
        std::vector<QPointF> markers;
        for (const QPointF data : series.points)
            if (const QPointF point = fractionsOf(data); isInside(point))
                markers.push_back(plotted(point));
        return markers;
    }

private:
    const Panel& panel_;
    Axis x_;
    Axis y_;
};

QCPCurve* addCurve(const PanelPlot& panel, const std::vector<QPointF>& points) {
    QVector<QCPCurveData> data;
    data.reserve(std::ssize(points));
    for (const QPointF point : points)
        data.append({static_cast<double>(data.size()), point.x(), point.y()});
    auto* curve = new Curve(panel);
    curve->data()->set(data, true);
    return curve;
}

void addSeries(const PanelPlot& panel, const Series& series, std::vector<QCPLayerable*>& added) {
    const Geometry geometry(panel.panel());
    if (series.points.empty())
        return;
    if (isLine(series.glyph) || series.glyph == Glyph::Stems) {
        QCPCurve* curve = addCurve(panel, geometry.linesOf(series));
        curve->setPen(linePen(series.glyph, series.colour, panel.style()));
        added.push_back(curve);
    }
    if (isLine(series.glyph))
        return;
    for (const QCPScatterStyle& marker : markersOf(series.glyph, series.colour, panel.style())) {
        QCPCurve* curve = addCurve(panel, geometry.markersOf(series));
        curve->setLineStyle(QCPCurve::lsNone);
        // A marker with no pen of its own takes the curve's, which is blue by default.
        curve->setPen(Qt::NoPen);
        curve->setScatterStyle(marker);
        added.push_back(curve);
    }
}

void addArrow(const PanelPlot& panel, const Arrow& arrow, std::vector<QCPLayerable*>& added) {
    const Geometry geometry(panel.panel());
    const QLineF whole(geometry.fractionsOf(arrow.from), geometry.fractionsOf(arrow.to));
    const auto line = Geometry::clipped(whole);
    if (!line)
        return;
    auto* item = new QCPItemLine(panel.xAxis()->parentPlot());
    item->setClipToAxisRect(false);
    for (const auto& [position, point] : {std::pair(item->start, line->p1()), std::pair(item->end, line->p2())}) {
        position->setAxes(panel.xAxis(), panel.yAxis());
        position->setCoords(geometry.plotted(point));
    }
    const double em = panel.style().em();
    item->setPen(QPen(arrow.colour, 1.6 * panel.style().hairline()));
    if (arrow.hasHead && Geometry::isInside(whole.p2()))
        item->setHead({QCPLineEnding::esFlatArrow, 0.45 * em, 0.65 * em});
    added.push_back(item);
}

QCPLayerable* addMessage(const PanelPlot& panel, const QString& message) {
    constexpr int mostLines = 5;
    const ChartStyle& style = panel.style();
    auto* item = new QCPItemText(panel.xAxis()->parentPlot());
    item->setClipAxisRect(panel.xAxis()->axisRect());
    item->position->setAxisRect(panel.xAxis()->axisRect());
    item->position->setType(QCPItemPosition::ptAxisRectRatio);
    item->position->setCoords(0.5, 0.5);
    item->setFont(style.font);
    item->setColor(style.theme.text);
    item->setText(wrapText(message, style.font, panel.place().plot.width() - style.em(), mostLines).text);
    return item;
}

} // namespace

std::vector<QCPLayerable*> addContent(const PanelPlot& panel, const Content& content) {
    std::vector<QCPLayerable*> added;
    if (!content.raster.isNull())
        added.push_back(new Heatmap(panel, content));
    for (const Regions& regions : content.regions)
        if (!regions.areas.empty())
            added.push_back(new RegionsPlottable(panel, regions));
    for (const Series& series : content.series)
        addSeries(panel, series, added);
    for (const Arrow& arrow : content.arrows)
        addArrow(panel, arrow, added);
    if (!content.message.isEmpty())
        added.push_back(addMessage(panel, content.message));
    return added;
}

double labelScaleFor(const PanelPlot& panel, const std::vector<Label>& labels) {
    const QFontMetricsF metrics(panel.style().font);
    const QRectF plot = panel.place().plot;
    double scale = 1;
    for (const Label& label : labels) {
        const QSizeF room = toPixels(panel.panel(), plot, label.area).size();
        const QSizeF needed = metrics.size(0, label.text);
        scale = std::min({scale, 0.94 * room.width() / needed.width(), room.height() / needed.height()});
    }
    return scale;
}

QCPLayerable* addLabels(const PanelPlot& panel, const std::vector<Label>& labels, double scale) {
    QFont font = panel.style().font;
    font.setPixelSize(std::max(1, static_cast<int>(panel.style().em() * scale)));
    return new LabelsPlottable(panel, labels, font);
}

} // namespace ffti
