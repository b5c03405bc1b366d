#pragma once

#include "ui/figure/figure.h"
#include "ui/figure/theme.h"

#include <QFont>

#include <memory>

class QPaintDevice;
class QWidget;

namespace ffti {

/// Where a panel's parts lie on the chart.
struct PanelPlace {
    /// The area that the axes' ranges map onto.
    QRect plot;
    /// A little outside it, so that the first and last cells don't touch the line.
    QRect frame;
    /// With the axes' labels.
    QRect outer;
    /// Empty if it has none.
    QRect colourBar;
};

/// An outline over the picture, such as the cursor, which can move without the plots being drawn again.
struct Mark {
    QRectF area;
    QColor colour;
    /// In widths of a frame's line.
    double weight = 1;
};

/// Draws a figure with QCustomPlot, on screen or into a file. It belongs to the GUI thread.
///
/// Set the figure, which lays it out; make its contents for the canvases, on any thread; set those, and draw.
class Chart {
public:
    /// With a parent it is shown there, and leaves the mouse and the keys to it.
    explicit Chart(QWidget* parent = nullptr);
    Chart(const Chart&) = delete;
    Chart& operator=(const Chart&) = delete;
    ~Chart();

    /// The font has a size in pixels, and shrinks if the text doesn't fit. No text overlaps other text or a plot.
    void setFigure(const Figure& figure, const Theme& theme, const QFont& font, QSize size);
    /// One for each panel.
    void setContents(const std::vector<Content>& contents);
    /// Moves a panel's axes, which stretches the content that it has.
    void setRanges(std::size_t panel, Range x, Range y);
    /// Keeps the font and the ticks until the figure is set again.
    void resize(QSize size);

    /// As on the chart: with the ranges that were set last, and the colour ranges of the contents.
    const Panel& panel(std::size_t index) const;
    PanelPlace placeOf(std::size_t panel) const;
    /// In the pixels of the screen or the file.
    std::vector<Canvas> canvases() const;
    /// The font's size as it was fitted.
    double em() const;

    /// These two show at once.
    void setMarks(const std::vector<Mark>& marks);
    void setVeiled(bool veiled);

    void replot();
    /// Pixel for pixel, into an image, a PDF or an SVG.
    void paint(QPaintDevice& device);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace ffti
