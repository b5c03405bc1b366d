#pragma once

#include "core/analysis/peak_pyramid.h"

namespace ffti {

/// Reduces a plane to pixels by root mean square, in a time that follows the pixels and not the cells.
class RmsPyramid {
public:
    /// Values are multiplied by `scale`, which must bring their squares within a float's range.
    RmsPyramid(const Array& values, const Plane& plane, double scale);

    /// Row by row.
    std::vector<float> reduce(const PixelRun& rows, const PixelRun& columns) const;

private:
    /// The sums of squares over blocks of cells. The first level is the cells themselves, and holds none.
    struct Level {
        Index blockHeight = 1;
        Index blockWidth = 1;
        Index width = 0;
        std::vector<float> sums;
    };

    /// Over the level's blocks from `first` up to `end`, as row and column.
    double sumOf(const Level& level, std::array<Index, 2> first, std::array<Index, 2> end) const;

    Array cells_;
    Plane plane_;
    double scale_;
    std::vector<Level> levels_;
};

} // namespace ffti
