#pragma once

#include "core/diagnosis/model/buffer.h"

#include <array>
#include <bit>
#include <numeric>

namespace ffti::causes {

/// A position that needs no allocation. Axes past the rank hold 0.
using Coordinates = std::array<Index, maxRank>;

/// A set of axes: bit i stands for axis i.
using AxisSet = unsigned;

constexpr bool has(AxisSet axes, int axis) {
    return (axes >> axis & 1U) != 0;
}

inline AxisSet setOf(const Axes& axes) {
    AxisSet set = 0;
    for (const int axis : axes)
        set |= 1U << axis;
    return set;
}

inline Axes axesIn(AxisSet set) {
    Axes axes = allAxes(maxRank);
    std::erase_if(axes, [set](int axis) { return !has(set, axis); });
    return axes;
}

/// The axes longer than 1.
inline AxisSet longAxes(const Shape& shape) {
    AxisSet set = 0;
    for (int axis = 0; axis < rankOf(shape); ++axis)
        set |= shape[axis] > 1 ? 1U << axis : 0;
    return set;
}

/// The non-empty subsets, the whole set first.
inline std::vector<AxisSet> subsetsOf(AxisSet set) {
    std::vector<AxisSet> subsets;
    for (AxisSet subset = set; subset != 0; subset = (subset - 1) & set)
        subsets.push_back(subset);
    return subsets;
}

/// The subsets that a mistake may act on. Of many axes, only runs of neighbours and the set `also`.
inline std::vector<AxisSet> likelySubsetsOf(AxisSet set, AxisSet also = 0) {
    constexpr int mostForEverySubset = 4;
    std::vector<AxisSet> subsets = subsetsOf(set);
    if (std::popcount(set) <= mostForEverySubset)
        return subsets;
    std::erase_if(subsets, [=](AxisSet subset) {
        const AxisSet spanned = (1U << std::bit_width(subset)) - (1U << std::countr_zero(subset));
        return subset != also && subset != (spanned & set);
    });
    return subsets;
}

/// Row-major index arithmetic for hot loops.
struct Indexer {
    explicit Indexer(const Shape& shape) : rank(rankOf(shape)) {
        lengths.fill(1);
        std::ranges::copy(shape, lengths.begin());
    }

    Index size() const { return std::accumulate(lengths.begin(), lengths.begin() + rank, Index{1}, std::multiplies()); }

    Index offset(const Coordinates& cell) const {
        Index result = cell[0];
        for (int axis = 1; axis < rank; ++axis)
            result = result * lengths[axis] + cell[axis];
        return result;
    }

    Coordinates cell(Index offset) const {
        Coordinates result{};
        for (int axis = rank - 1; axis > 0; --axis)
            if (lengths[axis] > 1) {
                result[axis] = offset % lengths[axis];
                offset /= lengths[axis];
            }
        result[0] = offset;
        return result;
    }

    /// To the next cell. Past the last, the first coordinate is its axis's length.
    void advance(Coordinates& cell) const {
        int axis = rank - 1;
        while (++cell[axis] == lengths[axis] && axis > 0)
            cell[axis--] = 0;
    }

    bool contains(const Coordinates& cell) const {
        for (int axis = 0; axis < rank; ++axis)
            if (cell[axis] >= lengths[axis])
                return false;
        return true;
    }

    /// -cell on those axes, mod their lengths.
    Coordinates mirrored(Coordinates cell, AxisSet axes) const {
        for (int axis = 0; axis < rank; ++axis)
            if (has(axes, axis) && cell[axis] != 0)
                cell[axis] = lengths[axis] - cell[axis];
        return cell;
    }

    /// The offset of cell + by, mod the lengths. Both lie inside the grid.
    Index offsetOfSum(const Coordinates& cell, const Coordinates& by) const {
        Index result = 0;
        for (int axis = 0; axis < rank; ++axis) {
            const Index sum = cell[axis] + by[axis];
            result = result * lengths[axis] + (sum < lengths[axis] ? sum : sum - lengths[axis]);
        }
        return result;
    }

    /// cell - by, mod the lengths.
    Coordinates difference(Coordinates cell, const Coordinates& by) const {
        for (int axis = 0; axis < rank; ++axis)
            cell[axis] = wrapped(cell[axis] - by[axis], lengths[axis]);
        return cell;
    }

    int rank;
    Coordinates lengths{};
};

/// The axes of the transform that are a batch, and longer than 1.
inline AxisSet batchAxes(const Transform& transform) {
    return longAxes(transform.shape) & ~setOf(transform.axes);
}

/// Where a whole cell comes from, with a factor for each part. The markers of Source apply.
struct Origin {
    Index cell = 0;
    double real = 1;
    double imaginary = 1;

    Origin conjugated() const { return {cell, real, -imaginary}; }
    /// A cell has 1 << shift parts.
    Source sourceOf(Index which, int shift) const {
        return {cell < 0 ? cell : (cell << shift) + which, which == 0 ? real : imaginary};
    }
};

inline constexpr Origin zeroCell{Source::constant, 0, 0};
inline constexpr Origin unscoredCell{Source::unscored, 0, 0};

/// A step that fills each cell of the form from origin(Coordinates).
template <typename Function>
Step movingCells(const Form& form, Function origin) {
    const Indexer grid(form.shape);
    const int shift = form.complex ? 1 : 0;
    Step step(form);
    step.source = [=](Index part) { return origin(grid.cell(part >> shift)).sourceOf(part & shift, shift); };
    step.trace = [=](std::span<Source> block) {
        // Parts mostly come in order, which saves the divisions and half of the calls.
        Index offset = -2;
        Coordinates cell{};
        Origin from;
        for (Source& each : block) {
            if (each.part < 0)
                continue;
            if (const Index next = each.part >> shift; next != offset) {
                if (next == offset + 1)
                    grid.advance(cell);
                else
                    cell = grid.cell(next);
                offset = next;
                from = origin(cell);
            }
            each = each.through(from.sourceOf(each.part & shift, shift));
        }
    };
    return step;
}

/// Finds any bin of the full spectrum in a plan's complex buffer, which may hold only half of it.
class Bins {
public:
    explicit Bins(const Transform& plan)
        : full_(plan.shape), stored_(plan.isReal() ? plan.halfShape() : plan.shape), axes_(setOf(plan.axes)) {}

    Coordinates partner(const Coordinates& bin) const { return full_.mirrored(bin, axes_); }
    Origin operator[](const Coordinates& bin) const {
        return stored_.contains(bin) ? Origin{stored_.offset(bin)} : Origin{stored_.offset(partner(bin))}.conjugated();
    }

private:
    Indexer full_;
    Indexer stored_;
    AxisSet axes_;
};

} // namespace ffti::causes
