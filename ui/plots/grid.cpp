#include "ui/plots/grid.h"

#include "core/array/half_spectrum.h"
#include "core/experiment/input.h"
#include "ui/plots/slices.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

/// Zooming in stops at this many cells along an axis.
constexpr double fewestCells = 3;
/// Half of this, and its double, are still finite.
constexpr double boundless = std::numeric_limits<double>::max() / 4;

/// Beyond this ratio of its sides, a plot of square cells would be a sliver.
constexpr double mostOblong = 4;

bool isLogarithmic(const Transform& transform, const ViewState& view, Domain domain, const Shape& shape) {
    const bool isLine = rankOf(squeezed(transform.shape)) == 1;
    const bool offersIt = view.view == ViewId::Compare || view.view == ViewId::Explore;
    return view.logX && offersIt && domain == Domain::Spectrum && isLine && elementCount(shape) > 3;
}

Axes centredAxes(const Transform& transform, const ViewState& view, Domain domain, const Shape& shape) {
    const bool centred = view.centred && !isLogarithmic(transform, view, domain, shape);
    Axes axes = centred && domain == Domain::Spectrum ? transform.axes : Axes{};
    std::erase_if(axes, [&](int axis) { return shape[axis] != transform.shape[axis]; });
    return axes;
}

Plane shownPlane(const Transform& transform, const ViewState& view, Domain domain, const Shape& shape) {
    const Axes held = heldAxesOf(transform, view);
    Shape spanned = transform.shape;
    for (const int axis : held)
        spanned[axis] = 1;
    Plane plane = planeOf(shape, spanned, centredAxes(transform, view, domain, shape), 0, 0);
    for (const int axis : held)
        plane.origin[axis] = std::clamp<Index>(view.slices.at(axis), 0, shape[axis] - 1);
    return plane;
}

double startOf(const PlaneAxis& axis) {
    return static_cast<double>(axis.firstCoordinate) - 0.5;
}

/// Cells that have to share the panel's pixels get marks of `markSize` pixels.
PixelRun runOf(const PlaneAxis& axis, Range range, int pixels, int markSize) {
    const auto first = std::clamp<Index>(static_cast<Index>(range.low - startOf(axis) + 1e-6), 0, axis.length - 1);
    const auto end =
        std::clamp<Index>(static_cast<Index>(std::ceil(range.high - startOf(axis) - 1e-6)), first + 1, axis.length);
    return {first, end - first, end - first <= pixels ? end - first : std::max(pixels / markSize, 1)};
}

/// A lone wrong bin would be lost in a single pixel of a dense screen or a printed page.
int markSizeOf(const Canvas& canvas, Marks marks) {
    if (marks == Marks::OnePixel)
        return 1;
    return std::max(1, static_cast<int>(std::lround(std::sqrt(canvas.em / 3))));
}

/// Reduced cells fill the view exactly, so that none of their marks falls outside the panel.
Range coveredBy(const PlaneAxis& axis, const PixelRun& run, Range view) {
    const double start = startOf(axis) + static_cast<double>(run.first);
    return run.pixels < run.count ? view : Range{start, start + static_cast<double>(run.count)};
}

} // namespace

Grid::Grid(const Transform& transform, const ViewState& view, Domain domain, const Shape& shape)
    : transform_(transform), domain_(domain), shape_(shape), plane_(shownPlane(transform, view, domain, shape)),
      sampleRate_(view.sampleRate), centred_(view.centred), aspect_(view.aspect) {
    const QRectF& zoom = view.zoomOf(domain);
    x_ = axisOf(plane_.columns, zoom.x(), zoom.width());
    if (!isLine()) {
        y_ = axisOf(plane_.rows, zoom.y(), zoom.height());
        y_.downwards = true;
    }
    if (isLogarithmic(transform, view, domain, shape)) {
        // Bin 0 has no place on it.
        x_.range.low = std::max(x_.range.low, 0.8);
        x_.ticks = Axis::Ticks::PowersOfTen;
    }
}

QString Grid::symbolOf(int axis) const {
    const QString letter = domain_ == Domain::Spectrum && transform_.transforms(axis) ? "k" : "n";
    return transform_.rank() == 1 ? letter : letter + QChar(0x2080 + axis);
}

Axis Grid::axisOf(const PlaneAxis& displayed, double zoomStart, double zoomSize) const {
    const auto length = static_cast<double>(displayed.length);
    const double size = std::max(zoomSize * length, std::min(length, fewestCells));
    const double low =
        startOf(displayed) + std::clamp((zoomStart + zoomSize / 2) * length - size / 2, 0.0, length - size);
    Axis axis{.label = symbolOf(displayed.axis), .range = {low, low + size}, .ticks = Axis::Ticks::Whole};
    const bool spectrum = domain_ == Domain::Spectrum;
    if (!transform_.transforms(displayed.axis)) {
        axis.label += " (batch)";
    } else if (sampleRate_ > 0) {
        axis.label = (spectrum ? "f" : "t") + axis.label.mid(1) + (spectrum ? " (Hz)" : " (s)");
        axis.unit = spectrum ? sampleRate_ / static_cast<double>(transform_.shape[displayed.axis]) : 1 / sampleRate_;
    } else {
        axis.label += spectrum ? " (bin)" : " (sample)";
    }
    return axis;
}

QRectF Grid::extent() const {
    return {startOf(plane_.columns), startOf(plane_.rows), static_cast<double>(plane_.columns.length),
            isLine() ? 0 : static_cast<double>(plane_.rows.length)};
}

Panel Grid::panel() const {
    Panel panel{.x = x_, .y = y_, .extent = extent(), .domain = domain_};
    const double ratio = x_.range.span() / y_.range.span();
    const bool isSliver = ratio > mostOblong || ratio < 1 / mostOblong;
    panel.squareCells = !isLine() && (aspect_ == Aspect::Equal || (aspect_ == Aspect::Automatic && !isSliver));
    panel.cellAt = [grid = *this](QPointF point) {
        const auto placeAt = [](const PlaneAxis& axis, double coordinate) {
            return static_cast<Index>(
                std::clamp(coordinate - startOf(axis), 0.0, static_cast<double>(axis.length - 1)));
        };
        const Plane& plane = grid.plane_;
        return std::optional(
            Cursor{grid.domain_, plane.positionAt(placeAt(plane.rows, point.y()), placeAt(plane.columns, point.x()))});
    };
    panel.areaOf = [grid = *this](const Cursor& cursor) -> std::optional<QRectF> {
        if (cursor.domain != grid.domain_ || !contains(grid.transform_.shape, cursor.position))
            return std::nullopt;
        return grid.areaOf(contains(grid.shape_, cursor.position) ? cursor.position
                                                                  : conjugatePartner(cursor.position, grid.transform_));
    };
    return panel;
}

PixelRun Grid::visibleRows(const Canvas& canvas, Marks marks) const {
    return isLine() ? PixelRun{} : runOf(plane_.rows, y_.range, canvas.pixels.height(), markSizeOf(canvas, marks));
}

PixelRun Grid::visibleColumns(const Canvas& canvas, Marks marks) const {
    return runOf(plane_.columns, x_.range, canvas.pixels.width(), isLine() ? 1 : markSizeOf(canvas, marks));
}

std::vector<PixelRun> Grid::visibleRuns(const Canvas& canvas) const {
    const PixelRun whole = visibleColumns(canvas);
    if (!x_.isLogarithmic())
        return {whole};
    // An octave's first cells lie further apart than its average, and set how many pixels it gets.
    const double pixelsPerOctave = 1.5 * canvas.pixels.width() / std::log2(x_.range.high / x_.range.low);
    const Index end = whole.first + whole.count;
    std::vector<PixelRun> runs;
    for (Index first = std::max<Index>(whole.first, 1); first < end; first *= 2) {
        const Index count = std::min(first, end - first);
        const double pixels = pixelsPerOctave * static_cast<double>(count) / static_cast<double>(first);
        runs.push_back({first, count, std::clamp<Index>(static_cast<Index>(pixels), 1, count)});
    }
    return runs;
}

QRectF Grid::rasterArea(const PixelRun& rows, const PixelRun& columns) const {
    const Range x = coveredBy(plane_.columns, columns, x_.range);
    const Range y = coveredBy(plane_.rows, rows, y_.range);
    return {x.low, y.low, x.span(), y.span()};
}

std::optional<QRectF> Grid::areaOf(const Position& position) const {
    if (!contains(shape_, position) || !plane_.contains(position))
        return std::nullopt;
    const auto edgeOf = [&](const PlaneAxis& axis) {
        return static_cast<double>(axis.coordinateOf(position[axis.axis])) - 0.5;
    };
    return isLine() ? QRectF(edgeOf(plane_.columns), -boundless, 1, 2 * boundless)
                    : QRectF(edgeOf(plane_.columns), edgeOf(plane_.rows), 1, 1);
}

std::vector<QRectF> Grid::areasOf(std::span<const Index> offsets) const {
    std::vector<QRectF> areas;
    for (const Index offset : offsets)
        if (const auto area = offset < elementCount(shape_) ? areaOf(positionOf(offset, shape_)) : std::nullopt)
            areas.push_back(*area);
    return areas;
}

std::vector<QRectF> Grid::edgeAreas() const {
    const int halved = transform_.halvedAxis();
    const QRectF whole = isLine() ? extent().adjusted(0, -boundless, 0, boundless) : extent();
    std::vector<QRectF> areas;
    for (const Index edge : hermitianEdges(transform_)) {
        if (halved == plane_.columns.axis)
            areas.emplace_back(static_cast<double>(plane_.columns.coordinateOf(edge)) - 0.5, whole.top(), 1,
                               whole.height());
        else if (halved == plane_.rows.axis)
            areas.emplace_back(whole.left(), static_cast<double>(plane_.rows.coordinateOf(edge)) - 0.5, whole.width(),
                               1);
        else if (plane_.origin[halved] == edge)
            areas.push_back(whole);
    }
    return areas;
}

QString Grid::sliceNote() const {
    QString note;
    for (const int axis : longAxesOf(transform_.shape)) {
        if (axis == plane_.rows.axis || axis == plane_.columns.axis)
            continue;
        const bool isWhole = shape_[axis] == transform_.shape[axis];
        const Index index = shownIndices(transform_, {.centred = centred_ && isWhole}, {domain_, plane_.origin})[axis];
        note += QString(", %1 = %2").arg(symbolOf(axis)).arg(index).replace('-', u'−');
    }
    return note;
}

QRectF Grid::zoomAround(const Position& position, double cells) const {
    const auto around = [&](const PlaneAxis& axis) {
        const auto length = static_cast<double>(axis.length);
        const double centre = axis.axis < 0 ? 0.5 : static_cast<double>(axis.placeOf(position[axis.axis])) + 0.5;
        return Range{(centre - cells / 2) / length, (centre + cells / 2) / length};
    };
    const Range x = around(plane_.columns);
    const Range y = around(plane_.rows);
    return clampedZoom({x.low, y.low, x.span(), y.span()});
}

QString sliceTitle(const Grid& first, const Grid& second) {
    QStringList notes{first.sliceNote().mid(2), second.sliceNote().mid(2)};
    notes.removeDuplicates();
    return notes.front().isEmpty() ? QString() : "Slice at " + notes.join("; ");
}

Position shownIndices(const Transform& transform, const ViewState& view, const Cursor& cursor) {
    Position indices = cursor.position;
    if (!view.centred || cursor.domain != Domain::Spectrum)
        return indices;
    for (const int axis : transform.axes)
        if (2 * indices[axis] >= transform.shape[axis])
            indices[axis] -= transform.shape[axis];
    return indices;
}

Shape storedShape(const Transform& transform, Domain domain) {
    return domain == Domain::Spectrum && transform.isReal() ? transform.halfShape() : transform.shape;
}

Shape exploredShape(const Transform& transform, const ViewState& view) {
    const Shape stored = storedShape(transform, Domain::Spectrum);
    return view.showsWhole && !isLogarithmic(transform, view, Domain::Spectrum, stored) ? transform.shape : stored;
}

Grid sourceGrid(const Experiment& experiment, ViewState view) {
    const Transform whole = beforePadding(experiment.signal.value(), experiment.transform);
    view.signalZoom = wholeView;
    return {whole, view, Domain::Signal, whole.shape};
}

Grid gridOf(const Transform& transform, const ViewState& view, const Cursor& cursor) {
    const Shape stored = storedShape(transform, cursor.domain);
    const bool exploresWhole = view.view == ViewId::Explore && exploredShape(transform, view) == transform.shape;
    const bool showsWhole = view.view == ViewId::Symmetry || view.view == ViewId::Memory || exploresWhole;
    return {transform, view, cursor.domain,
            !showsWhole && contains(stored, cursor.position) ? stored : transform.shape};
}

} // namespace ffti
