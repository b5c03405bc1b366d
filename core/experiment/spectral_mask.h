#pragma once

#include "core/analysis/plane.h"
#include "core/experiment/filter_gains.h"

#include <cstdint>

namespace ffti {

/// The gain that a run of filters and brushes gives each bin.
class SpectralMask {
public:
    /// Each of the steps is a mask.
    SpectralMask(std::span<const SpectralStep> steps, const Transform& transform);

    /// For any bin of the logical shape.
    double gainAt(const Position& bin) const;
    /// Row by row, where these indices of a plane's two axes cross.
    std::vector<double> gainsOn(const Plane& plane, std::span<const Index> rows, std::span<const Index> columns) const;
    /// A new array, times `scale`. The spectrum is complex, and half if the transform is real.
    Array appliedTo(const Array& spectrum, double scale = 1) const;

private:
    /// A painted bin is erased, or else was restored when this many filters had acted on it.
    static constexpr std::uint8_t erased = 255;

    double squareOf(int axis, Index index) const;
    double squareOf(const Position& bin) const;
    std::vector<FilterGains> filtersAlong(std::span<const double> columnSquares) const;
    /// For a run of a row from column `first` on. `marks` says how each of its bins was painted, or is empty.
    static void fillGains(std::span<double> gains, std::span<const FilterGains> filters, double rowSquare, Index first,
                          std::span<const std::uint8_t> marks);
    /// Of the bin or, if that isn't stored, of its partner.
    Index storedOffsetOf(const Position& bin, bool mirrored) const;
    void paint(const BrushStroke& stroke);
    void stamp(const Position& centre, const std::vector<double>& radii, const BrushStroke& stroke);

    Transform transform_;
    Shape shape_;
    std::vector<Filter> filters_;
    /// For each stored bin; empty without a brush.
    std::vector<std::uint8_t> painted_;
};

} // namespace ffti
