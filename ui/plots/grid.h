#pragma once

#include "core/analysis/peak_pyramid.h"
#include "ui/plots/view_state.h"

namespace ffti {

/// How large a heatmap draws cells that have to share its pixels.
enum class Marks { Wide, OnePixel };

/// How an array of one domain lies in a panel under the view's slice, centring and zoom. Cell centres have whole
/// coordinates.
class Grid {
public:
    /// `shape` is the transform's logical shape or its half.
    Grid(const Transform& transform, const ViewState& view, Domain domain, const Shape& shape);

    const Plane& plane() const { return plane_; }
    const Shape& shape() const { return shape_; }
    Domain domain() const { return domain_; }
    bool isLine() const { return plane_.isLine(); }
    bool isHalf() const {
        return domain_ == Domain::Spectrum && shape_ == transform_.halfShape() && transform_.isReal();
    }

    /// An empty panel with these axes, which follows the shared zoom and cursor. A line's y axis is left to fill in.
    Panel panel() const;

    /// The cells in view, for a panel of that size.
    PixelRun visibleRows(const Canvas& canvas, Marks marks = Marks::Wide) const;
    PixelRun visibleColumns(const Canvas& canvas, Marks marks = Marks::Wide) const;
    /// For a line: one run, or on a logarithmic axis one for each octave.
    std::vector<PixelRun> visibleRuns(const Canvas& canvas) const;
    /// What a raster of those runs covers.
    QRectF rasterArea(const PixelRun& rows, const PixelRun& columns) const;

    /// Nothing if the cell isn't in the plane. On a line, the area is as tall as any panel.
    std::optional<QRectF> areaOf(const Position& position) const;
    std::vector<QRectF> areasOf(std::span<const Index> offsets) const;
    /// The DC and Nyquist slices, where the plane meets them.
    std::vector<QRectF> edgeAreas() const;

    /// ", k₀ = 3" for each axis that is held, else empty.
    QString sliceNote() const;
    /// The zoom that shows about `cells` cells each way around a position.
    QRectF zoomAround(const Position& position, double cells) const;

private:
    Axis axisOf(const PlaneAxis& displayed, double zoomStart, double zoomSize) const;
    QString symbolOf(int axis) const;
    QRectF extent() const;

    Transform transform_;
    Domain domain_;
    Shape shape_;
    Plane plane_;
    double sampleRate_;
    bool centred_;
    Aspect aspect_;
    Axis x_;
    Axis y_;
};

/// "Slice at k₀ = 3; n₀ = 3" for a figure of these two grids, which may be the same. Empty if no axis is held.
QString sliceTitle(const Grid& first, const Grid& second);

/// The grid that a cursor moves on: the stored cells of its domain if it is among them, else all of them.
Grid gridOf(const Transform& transform, const ViewState& view, const Cursor& cursor);

/// The indices as the axes number them: the upper bins are negative in a centred spectrum.
Position shownIndices(const Transform& transform, const ViewState& view, const Cursor& cursor);

/// The shape in which a domain's array is stored.
Shape storedShape(const Transform& transform, Domain domain);
/// The shape in which the Explore view draws a spectrum.
Shape exploredShape(const Transform& transform, const ViewState& view);
/// For all of the signal's source, before a segment is cut from it. It isn't zoomed.
Grid sourceGrid(const Experiment& experiment, ViewState view);

} // namespace ffti
