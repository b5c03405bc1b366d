#pragma once

#include "ui/figure/colour_map.h"
#include "ui/figure/cursor.h"

#include <QColor>
#include <QImage>
#include <QStringList>

#include <functional>
#include <optional>

// A figure as a plain description, with no size of its own. Screen and export give the same one to a Chart.
// Coordinates are the data's. All text is plain text.
namespace ffti {

struct Range {
    double low = 0;
    double high = 1;

    double span() const { return high - low; }
    bool operator==(const Range&) const = default;
};

struct Axis {
    enum class Ticks { Any, Whole, PowersOfTen, PowersOfTwo, MultiplesOfPi, None };

    QString label;
    Range range;
    /// The two kinds of powers make the axis logarithmic.
    Ticks ticks = Ticks::Any;
    /// Ticks show the coordinate times this, such as hertz for each bin.
    double unit = 1;
    /// For y: the low end is at the top, as a matrix's first row is.
    bool downwards = false;
    /// Its zero is no special level, as with decibels, so stems rise from its low end.
    bool levels = false;
    /// Off for an axis that a neighbouring panel labels.
    bool labelled = true;

    bool isLogarithmic() const { return ticks == Ticks::PowersOfTen || ticks == Ticks::PowersOfTwo; }
};

struct ColourBar {
    ColourMap map = ColourMap::Magnitude;
    Axis axis;
    /// A level to point at, such as the tolerance.
    std::optional<double> mark;
    /// Takes the place of the axis's label while cells share pixels, unless it is empty.
    QString reducedLabel;
};

/// How something is drawn, in a panel or in the legend.
enum class Glyph {
    Line,
    WideLine,
    DashedLine,
    Stems,
    Dots,
    Circle,
    Ring,
    Cross,
    Diamond,
    Fill,
    Outline,
    Band,
    Pointer
};

/// Points joined or marked as the glyph says. A point that isn't finite breaks a line.
struct Series {
    Glyph glyph = Glyph::Line;
    QColor colour;
    std::vector<QPointF> points;
};

/// Rectangles that stay a few pixels wide however far the view is zoomed out; Fill, Outline or Band.
/// A Band is a tint that hides no data, with solid tabs at its ends.
struct Regions {
    Glyph glyph = Glyph::Outline;
    QColor colour;
    std::vector<QRectF> areas;
};

/// Text centred in an area. A panel's labels shrink together to fit, and are left out if that makes them illegible.
struct Label {
    QRectF area;
    QString text;
    QColor colour;
};

struct Arrow {
    QPointF from;
    QPointF to;
    QColor colour;
    bool hasHead = true;
};

/// What a panel shows, drawn in this order.
struct Content {
    /// RGB32, with no more pixels than the panel has. Its first row lies at rasterArea.top(), the lower coordinate.
    QImage raster;
    QRectF rasterArea;
    std::vector<Regions> regions;
    std::vector<Series> series;
    std::vector<Arrow> arrows;
    std::vector<Label> labels;
    /// Wrapped in the middle of the panel.
    QString message;
    /// Narrows the colour bar to what the raster holds.
    std::optional<Range> colourRange;
    /// The raster has fewer pixels than cells.
    bool isReduced = false;
    /// Set where the labels are, or would be, the values of cells. All panels of a domain show them, or none does.
    std::optional<Domain> valuesOf;
};

/// What content is made for.
struct Canvas {
    QSize pixels;
    /// The font's size in pixels.
    double em = 12;

    bool operator==(const Canvas&) const = default;
};

struct Panel {
    /// Picks it for export, such as "a-magnitude".
    QString id;
    QString title;
    /// Off where the panel above has the same title.
    bool showsTitle = true;
    int row = 0;
    int column = 0;
    int rowSpan = 1;
    int columnSpan = 1;
    Axis x;
    Axis y;
    std::optional<ColourBar> colourBar;
    /// Off where a neighbouring panel draws the same bar.
    bool showsColourBar = true;
    /// A unit is as long on x as on y.
    bool squareCells = false;
    /// Called once the panel's size is known, off the GUI thread.
    std::function<Content(const Canvas&)> content;

    /// For panels that follow the shared zoom: their whole extent. With no height, only x zooms.
    std::optional<QRectF> extent;
    /// Whose zoom that is.
    Domain domain = Domain::Spectrum;
    /// Its axes are those of neither domain, so it has a zoom of its own.
    bool isDiagram = false;
    /// For panels that share the cursor: the cell at a point, and a cell's area if it is in this panel.
    std::function<std::optional<Cursor>(QPointF)> cellAt;
    std::function<std::optional<QRectF>(const Cursor&)> areaOf;
};

struct LegendEntry {
    Glyph glyph = Glyph::Fill;
    QColor colour;
    QString text;
    /// The ids of the panels that it explains; empty for any that use its colour.
    QStringList panels;

    bool operator==(const LegendEntry&) const = default;
};

struct Figure {
    QString title;
    std::vector<Panel> panels;
    /// Relative sizes of the plot areas; 1 where not given.
    std::vector<double> rowWeights;
    std::vector<double> columnWeights;
    std::vector<LegendEntry> legend;
    QString caption;
    /// The ids of the panels that the caption is about; empty for all.
    QStringList captionPanels;

    /// Those panels as a figure of their own, in that order and with all their labels. Throws an Error that lists the
    /// ids.
    Figure only(const QStringList& panelIds) const;
    /// Columns, then rows.
    QSize gridSize() const;
};

} // namespace ffti
