#pragma once

#include "core/analysis/norms.h"
#include "core/analysis/plane.h"

#include <mutex>

namespace ffti {

/// A run of places along a displayed axis, and the number of pixels, at most one for each place, that shows it.
struct PixelRun {
    Index first = 0;
    Index count = 1;
    Index pixels = 1;

    /// The first place of a pixel.
    Index edge(Index pixel) const { return first + pixel * count / pixels; }

    bool operator==(const PixelRun&) const = default;
};

/// To stand for a pixel, a later cell must be larger than an earlier one by this factor, so that rounding doesn't
/// choose.
inline constexpr float peakLead = 1.001F;

/// The cell that stands for a pixel: A and B for a value, A - B and B for a difference. They are scaled so that
/// floats hold them, and their squares, whatever the data's range.
struct Peak {
    float firstRe;
    float firstIm;
    float secondRe;
    float secondIm;
    /// The squared magnitude that it won by.
    float key;
};

struct PeakGrid {
    Index width = 0;
    Index height = 0;
    std::shared_ptr<Peak[]> values;
    /// Null where A and B are one finite array.
    std::shared_ptr<Peak[]> differences;

    Peak differenceAt(Index pixel) const {
        if (differences)
            return differences[pixel];
        return {0, 0, values[pixel].secondRe, values[pixel].secondIm, 0};
    }
};

/// The power of two that brings values up to `peak`, and their squares, within a float's range.
double scaleForFloats(double peak);

/// Reduces a plane of two arrays to pixels by largest magnitude, so that zooming out hides nothing.
/// A and B come from the same cell, and near-ties go to the first cell.
/// The difference is reduced on its own. After the first, a reduction takes time in proportion to its pixels, not its
/// cells.
class PeakPyramid {
public:
    /// `norms` are those of the whole arrays. With `nanIsMissing` any number beats a NaN; else a NaN beats all.
    PeakPyramid(const Array& a, const Array& b, const Plane& plane, const ErrorNorms& norms, bool nanIsMissing);

    PeakGrid reduce(const PixelRun& rows, const PixelRun& columns) const;

    /// What the data is multiplied by in a Peak: powers of two.
    double valueScale() const { return valueScale_; }
    double differenceScale() const { return differenceScale_; }

private:
    struct Level {
        Index blockHeight;
        Index blockWidth;
    };
    /// The first place of each pixel, and then the end.
    using Edges = std::vector<Index>;

    PeakGrid reduceCells(const Edges& rows, const Edges& columns) const;
    void fillGrids() const;

    Array a_;
    Array b_;
    Plane plane_;
    double valueScale_;
    double differenceScale_;
    float nanKey_;
    /// False for a finite array that is drawn alone, as both A and B.
    bool hasDifferences_;
    std::vector<Level> levels_;
    mutable std::mutex gridsLock_;
    /// One for each level, once a reduction has needed any.
    mutable std::vector<PeakGrid> grids_;
};

} // namespace ffti
