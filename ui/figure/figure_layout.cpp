#include "ui/figure/figure_layout.h"

#include "ui/figure/ticks.h"

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ffti {
namespace {

constexpr int mostTitleLines = 2;

/// A row or column of the grid: its plot area and the room that labels need on either side.
struct Track {
    double weight = 1;
    double before = 0;
    double after = 0;
    int start = 0;
    int size = 0;
};

std::vector<Track> tracksOf(int count, const std::vector<double>& weights) {
    std::vector<Track> tracks(count);
    for (std::size_t i = 0; i < std::min(tracks.size(), weights.size()); ++i)
        tracks[i].weight = weights[i];
    return tracks;
}

/// Equal weights get exactly equal sizes, so that panels can share one reduction.
void distribute(std::vector<Track>& tracks, double start, double end) {
    double free = end - start;
    double weights = 0;
    for (const Track& track : tracks) {
        free -= track.before + track.after;
        weights += track.weight;
    }
    for (Track& track : tracks) {
        track.start = static_cast<int>(std::lround(start + track.before));
        track.size = std::max(1, static_cast<int>(free * track.weight / weights));
        start += track.before + track.size + track.after;
    }
}

int extentOf(const std::vector<Track>& tracks, int first, int span) {
    return tracks[first + span - 1].start + tracks[first + span - 1].size - tracks[first].start;
}

/// "k = 3" isn't broken across lines.
QString titleOf(const Panel& panel) {
    return panel.showsTitle ? QString(panel.title).replace(" = ", "\u00a0=\u00a0") : QString();
}

bool drawsBar(const Panel& panel) {
    return panel.colourBar && panel.showsColourBar;
}

QFont emboldened(QFont font) {
    font.setBold(true);
    return font;
}

/// Where the text needs more lines than that, the last one loses its middle.
QStringList wrapWithin(const QString& text, const QFont& font, double width, qsizetype mostLines) {
    QStringList lines = wrapText(text, font, width);
    if (lines.size() > mostLines) {
        const QString rest = lines.mid(mostLines - 1).join(' ');
        lines.resize(mostLines);
        lines.back() = QFontMetricsF(font).elidedText(rest, Qt::ElideMiddle, width);
    }
    return lines;
}

/// For a page too small for its figure at any font.
void dropCollidingTexts(FigureLayout& layout) {
    std::vector<QRectF> taken = layout.legendGlyphs;
    for (const PanelLayout& panel : layout.panels)
        taken.insert(taken.end(), {panel.frame, panel.colourBar});
    for (const PlacedText& text : std::exchange(layout.texts, {})) {
        const QRectF ink = text.box.adjusted(1, 1, -1, -1);
        if (!QRectF({}, layout.size).contains(ink) ||
            std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(ink); }))
            continue;
        taken.push_back(ink);
        layout.texts.push_back(text);
    }
}

/// One attempt, with one font.
class Layouter {
public:
    Layouter(const Figure& figure, QSize size, const QFont& font)
        : figure_(figure), metrics_(font), em_(font.pixelSize()), line_(metrics_.height()),
          inset_(static_cast<int>(std::lround(em_ / 4))), tick_(em_ / 4), gap_(em_ / 4), layout_{size, font} {
        double top = em_ / 2;
        double bottom = size.height() - em_ / 2;
        placeHeading(top);
        placeCaption(bottom);
        placeLegend(bottom);
        placePanels(top, bottom);
    }

    bool fits() const { return fits_; }
    FigureLayout take() { return std::move(layout_); }

private:
    double widthOf(const QString& text) const { return metrics_.horizontalAdvance(text); }
    double pageWidth() const { return layout_.size.width() - em_; }
    double labelRoom(const Axis& axis) const { return axis.labelled && !axis.label.isEmpty() ? line_ + gap_ : 0; }
    std::vector<Tick> uprightTicks(const Axis& axis, int height) const {
        return ticksOf(axis, std::min(9, static_cast<int>(height / (2.2 * line_)) + 2));
    }

    double widest(const std::vector<Tick>& ticks) const {
        double width = 0;
        for (const Tick& tick : ticks)
            width = std::max(width, widthOf(tick.text));
        return width;
    }

    /// For ticks and label. At least three digits wide, so that the plots don't jump while the ticks change.
    double uprightRoom(const Axis& axis, int height) const {
        if (axis.ticks == Axis::Ticks::None)
            return labelRoom(axis);
        const double numbers = std::max(widest(uprightTicks(axis, height)), widthOf("000"));
        return tick_ + (axis.labelled ? gap_ + numbers : 0) + labelRoom(axis);
    }

    void addText(const QString& text, QPointF corner, const QFont& font) {
        const QFontMetricsF metrics(font);
        layout_.texts.push_back({text, {corner, QSizeF(metrics.horizontalAdvance(text), metrics.height())}, font});
    }

    /// Centred on a point, and shrunk to the room that it has.
    void addLabel(QString text, QPointF centre, double room, bool upright) {
        if (text.isEmpty())
            return;
        QFont font = layout_.font;
        const auto width = [&] { return QFontMetricsF(font).horizontalAdvance(text); };
        while (width() > room && font.pixelSize() - 1 >= 0.85 * em_)
            font.setPixelSize(font.pixelSize() - 1);
        if (width() > room) {
            fits_ = false;
            text = QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, room);
        }
        const QSizeF size(width(), QFontMetricsF(font).height());
        QRectF box({}, upright ? size.transposed() : size);
        box.moveCenter(centre);
        layout_.texts.push_back({text, box, font, upright});
    }

    /// Wrapped to the page's width, within a share of its height.
    QStringList paragraph(const QString& text, const QFont& font, double share) {
        const auto most = std::max(1, static_cast<int>(share * layout_.size.height() / QFontMetricsF(font).height()));
        fits_ = fits_ && wrapText(text, font, pageWidth()).size() <= most;
        return wrapWithin(text, font, pageWidth(), most);
    }

    void placeHeading(double& top) {
        QFont font = emboldened(layout_.font);
        font.setPixelSize(static_cast<int>(em_ * 1.2));
        const QFontMetricsF metrics(font);
        for (const QString& line : paragraph(figure_.title, font, 0.2)) {
            addText(line, {(layout_.size.width() - metrics.horizontalAdvance(line)) / 2, top}, font);
            top += metrics.height();
        }
        top += figure_.title.isEmpty() ? 0 : gap_;
    }

    void placeCaption(double& bottom) {
        const QStringList lines = paragraph(figure_.caption, layout_.font, 0.45);
        bottom -= line_ * static_cast<double>(lines.size());
        for (qsizetype i = 0; i < lines.size(); ++i)
            addText(lines[i], {em_ / 2, bottom + line_ * static_cast<double>(i)}, layout_.font);
        bottom -= lines.empty() ? 0 : 2 * gap_;
    }

    void placeLegend(double& bottom) {
        const double glyph = 1.5 * em_;
        std::vector<std::pair<QPointF, QStringList>> entries;
        QPointF next;
        double height = 0;
        for (const LegendEntry& entry : figure_.legend) {
            const double width = glyph + widthOf(entry.text);
            if (next.x() > 0 && next.x() + width > pageWidth())
                next = {0, height};
            entries.emplace_back(next, wrapText(entry.text, layout_.font, pageWidth() - glyph));
            height = std::max(height, next.y() + line_ * static_cast<double>(entries.back().second.size()));
            next.rx() += width + 1.2 * em_;
        }
        bottom -= height;
        for (const auto& [at, lines] : entries) {
            const QPointF corner = at + QPointF(em_ / 2, bottom);
            layout_.legendGlyphs.emplace_back(corner.x(), corner.y() + (line_ - 0.8 * em_) / 2, 1.1 * em_, 0.8 * em_);
            for (qsizetype i = 0; i < lines.size(); ++i)
                addText(lines[i], corner + QPointF(glyph, line_ * static_cast<double>(i)), layout_.font);
        }
        bottom -= entries.empty() ? 0 : gap_;
    }

    /// A title may spread over its panel's margins.
    Range titleRoom(const Panel& panel, const std::vector<Track>& columns) const {
        const Track& first = columns[panel.column];
        const Track& last = columns[panel.column + panel.columnSpan - 1];
        return {first.start - first.before + gap_, last.start + last.size + last.after - gap_};
    }

    QStringList titleLines(const Panel& panel, const std::vector<Track>& columns) const {
        const double width = columns.empty() ? pageWidth() : titleRoom(panel, columns).span();
        return wrapWithin(titleOf(panel), emboldened(layout_.font), width, mostTitleLines);
    }

    std::vector<Track> rowsBetween(double top, double bottom, int count, const std::vector<Track>& columns) const {
        auto rows = tracksOf(count, figure_.rowWeights);
        for (const Panel& panel : figure_.panels) {
            const double ticks = panel.x.ticks == Axis::Ticks::None ? 0 : tick_ + (panel.x.labelled ? line_ : 0);
            double& before = rows[panel.row].before;
            double& after = rows[panel.row + panel.rowSpan - 1].after;
            before =
                std::max(before, inset_ + 2 * gap_ + line_ * static_cast<double>(titleLines(panel, columns).size()));
            after = std::max(after, inset_ + std::max(ticks + labelRoom(panel.x), gap_) + gap_);
        }
        distribute(rows, top, bottom);
        return rows;
    }

    std::vector<Track> columnsBeside(const std::vector<Track>& rows, int count) const {
        auto columns = tracksOf(count, figure_.columnWeights);
        for (const Panel& panel : figure_.panels) {
            const int height = extentOf(rows, panel.row, panel.rowSpan);
            double& before = columns[panel.column].before;
            double& after = columns[panel.column + panel.columnSpan - 1].after;
            before = std::max(before, inset_ + gap_ + uprightRoom(panel.y, height));
            // The extra gap keeps a bar's label from passing for the next panel's.
            const double beyond = panel.column + panel.columnSpan < count ? 2 * gap_ : 0;
            const double bar = drawsBar(panel) ? 1.2 * em_ + uprightRoom(panel.colourBar->axis, height) + beyond : 0;
            after = std::max(after, inset_ + bar + gap_);
        }
        distribute(columns, em_ / 2, layout_.size.width() - em_ / 2);
        return columns;
    }

    void placePanels(double top, double bottom) {
        int rowCount = 1;
        int columnCount = 1;
        for (const Panel& panel : figure_.panels) {
            rowCount = std::max(rowCount, panel.row + panel.rowSpan);
            columnCount = std::max(columnCount, panel.column + panel.columnSpan);
        }
        // Titles wrap to the columns' widths, which depend on the ticks that the rows have room for.
        const auto columns = columnsBeside(rowsBetween(top, bottom, rowCount, {}), columnCount);
        const auto rows = rowsBetween(top, bottom, rowCount, columns);

        for (const Panel& panel : figure_.panels) {
            const Track& row = rows[panel.row];
            const Track& first = columns[panel.column];
            const Track& last = columns[panel.column + panel.columnSpan - 1];
            const QRect plot(first.start, row.start, extentOf(columns, panel.column, panel.columnSpan),
                             extentOf(rows, panel.row, panel.rowSpan));
            fits_ = fits_ && plot.width() >= 4 * em_ * std::min(1.0, first.weight) &&
                    plot.height() >= 4 * em_ * std::min(1.0, row.weight);
            layout_.panels.push_back({plot, plot.adjusted(-inset_, -inset_, inset_, inset_)});
            placeTitle(panel, layout_.panels.back().frame, columns);
            labelPanel(panel, layout_.panels.back(), first.before, last.after);
        }
    }

    void placeTitle(const Panel& panel, const QRectF& frame, const std::vector<Track>& columns) {
        // Only a title that holds a long file name is better shortened than set, with all other text, in smaller type.
        constexpr int longestOfOurOwn = 48;
        const QFont font = emboldened(layout_.font);
        const Range room = titleRoom(panel, columns);
        fits_ = fits_ && (panel.title.size() > longestOfOurOwn ||
                          wrapText(titleOf(panel), font, room.span()).size() <= mostTitleLines);
        const QStringList lines = titleLines(panel, columns);
        double top = frame.top() - gap_ - line_ * static_cast<double>(lines.size());
        for (QString line : lines) {
            line.replace(QChar::Nbsp, ' ');
            const double width = QFontMetricsF(font).horizontalAdvance(line);
            addText(line, {std::max(room.low, std::min(frame.center().x() - width / 2, room.high - width)), top}, font);
            top += line_;
        }
    }

    void labelPanel(const Panel& panel, PanelLayout& placed, double roomLeft, double roomRight) {
        const QRectF plot = placed.plot;
        const QRectF frame = placed.frame;
        double below = frame.bottom();
        if (panel.x.ticks != Axis::Ticks::None) {
            labelBottomTicks(panel, placed,
                             {plot.left() - std::min(roomLeft, em_) + gap_ / 2, plot.right() + roomRight - gap_ / 2});
            below += tick_ + line_;
        }
        if (panel.x.labelled)
            addLabel(panel.x.label, {plot.center().x(), below + gap_ + line_ / 2},
                     plot.width() + 2 * std::min(roomLeft, roomRight) - gap_, false);
        for (const double y : labelUpright(panel.y, plot, frame.left(), -1, roomLeft - inset_ - gap_))
            placed.gridLines.emplace_back(plot.left(), y, plot.right(), y);
        if (drawsBar(panel)) {
            placed.colourBar = QRectF(frame.right() + 0.4 * em_, plot.top(), 0.8 * em_, plot.height()).toRect();
            labelUpright(panel.colourBar->axis, plot, QRectF(placed.colourBar).right(), 1,
                         roomRight - inset_ - gap_ - 1.2 * em_);
        }
    }

    void labelBottomTicks(const Panel& panel, PanelLayout& placed, Range room) {
        const QRectF plot = placed.plot;
        const double y = QRectF(placed.frame).bottom();
        const double width = widest(ticksOf(panel.x, 8));
        for (const Tick& tick :
             ticksOf(panel.x, std::min(11, static_cast<int>(plot.width() / (width + 1.5 * em_)) + 1))) {
            const double x = plot.left() + plot.width() * fractionAlong(panel.x, tick.coordinate);
            layout_.tickMarks.emplace_back(x, y, x, y + tick_);
            placed.gridLines.emplace_back(x, plot.top(), x, plot.bottom());
            // The last number may stand a little off centre, rather than be left out.
            const double size = widthOf(tick.text);
            const double left = std::min(x - size / 2, room.high - size);
            if (panel.x.labelled && left >= std::max(room.low, x - 0.8 * size)) {
                addText(tick.text, {left, y + tick_}, layout_.font);
                room.low = left + size + gap_;
            }
        }
    }

    /// Ticks at `x` that point left or right, then the axis's label, all within `room`. Returns the ticks' heights.
    std::vector<double> labelUpright(const Axis& axis, const QRectF& plot, double x, int direction, double room) {
        const double textRoom = room - tick_ - gap_ - labelRoom(axis) + 0.5;
        std::vector<double> heights;
        double textWidth = 0;
        double lastTop = -2 * line_;
        for (const Tick& tick : uprightTicks(axis, static_cast<int>(plot.height()))) {
            const double along = plot.height() * fractionAlong(axis, tick.coordinate);
            const double y = heights.emplace_back(axis.downwards ? plot.top() + along : plot.bottom() - along);
            layout_.tickMarks.emplace_back(x, y, x + direction * tick_, y);
            const double top =
                std::max(std::min(y - line_ / 2, plot.bottom() + inset_ + tick_ - line_), plot.top() - inset_ - gap_);
            const double width = widthOf(tick.text);
            if (!axis.labelled || std::abs(top - lastTop) < line_ || width > textRoom)
                continue;
            lastTop = top;
            textWidth = std::max(textWidth, width);
            const double near = x + direction * (tick_ + gap_);
            addText(tick.text, {direction > 0 ? near : near - width, top}, layout_.font);
        }
        // The labels of y axes line up with each other; that of a colour bar stays beside its own numbers.
        const double reach = direction < 0 ? room : std::min(room, tick_ + 2 * gap_ + textWidth + line_);
        if (axis.labelled)
            addLabel(axis.label, {x + direction * (reach - line_ / 2), plot.center().y()},
                     plot.height() + 2 * (inset_ + gap_), true);
        return heights;
    }

    const Figure& figure_;
    QFontMetricsF metrics_;
    double em_;
    double line_;
    int inset_;
    double tick_;
    double gap_;
    FigureLayout layout_;
    bool fits_ = true;
};

} // namespace

FigureLayout layOut(const Figure& figure, QSize size, const QFont& font) {
    const int smallest = std::max(6, font.pixelSize() * 3 / 5);
    for (QFont tried = font;; tried.setPixelSize(std::max(smallest, tried.pixelSize() * 15 / 16))) {
        Layouter attempt(figure, size, tried);
        if (attempt.fits())
            return attempt.take();
        if (tried.pixelSize() <= smallest) {
            FigureLayout cramped = attempt.take();
            dropCollidingTexts(cramped);
            return cramped;
        }
    }
}

QPointF toPixels(const Panel& panel, const QRectF& plot, QPointF point) {
    // Bounded, so that an area that stands for "as tall as any panel" stays finite.
    const auto along = [](const Axis& axis, double coordinate) {
        return std::clamp(fractionAlong(axis, coordinate), -1e10, 1e10);
    };
    const double up = plot.height() * along(panel.y, point.y());
    return {plot.left() + plot.width() * along(panel.x, point.x()),
            panel.y.downwards ? plot.top() + up : plot.bottom() - up};
}

QRectF toPixels(const Panel& panel, const QRectF& plot, const QRectF& area) {
    return QRectF(toPixels(panel, plot, area.topLeft()), toPixels(panel, plot, area.bottomRight())).normalized();
}

QPointF toData(const Panel& panel, const QRectF& plot, QPointF pixel) {
    const double up = panel.y.downwards ? pixel.y() - plot.top() : plot.bottom() - pixel.y();
    return {coordinateAlong(panel.x, (pixel.x() - plot.left()) / plot.width()),
            coordinateAlong(panel.y, up / plot.height())};
}

QStringList wrapText(const QString& text, const QFont& font, double width) {
    QStringList lines;
    for (const QString& paragraph : text.split('\n', Qt::SkipEmptyParts)) {
        QTextLayout layout(paragraph, font);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines.append(paragraph.mid(line.textStart(), line.textLength()).trimmed());
        }
        layout.endLayout();
    }
    return lines;
}

} // namespace ffti
