#pragma once

#include "core/diagnosis/model/buffer.h"

#include <array>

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

/// Row-major index arithmetic for hot loops.
struct Indexer {
    explicit Indexer(const Shape& shape) { std::ranges::copy(shape, lengths.begin()); }

    Index size() const { return lengths[0] * lengths[1] * lengths[2]; }
    Index offset(const Coordinates& cell) const { return (cell[0] * lengths[1] + cell[1]) * lengths[2] + cell[2]; }

    Coordinates cell(Index offset) const {
        Coordinates result{};
        for (int axis = maxRank - 1; axis > 0; --axis)
            if (lengths[axis] > 1) {
                result[axis] = offset % lengths[axis];
                offset /= lengths[axis];
            }
        result[0] = offset;
        return result;
    }

    Coordinates after(const Coordinates& cell) const {
        if (cell[2] + 1 < lengths[2])
            return {cell[0], cell[1], cell[2] + 1};
        return cell[1] + 1 < lengths[1] ? Coordinates{cell[0], cell[1] + 1, 0} : Coordinates{cell[0] + 1, 0, 0};
    }

    bool contains(const Coordinates& cell) const {
        return cell[0] < lengths[0] && cell[1] < lengths[1] && cell[2] < lengths[2];
    }

    /// -cell on those axes, mod their lengths.
    Coordinates mirrored(Coordinates cell, AxisSet axes) const {
        for (int axis = 0; axis < maxRank; ++axis)
            if (has(axes, axis) && cell[axis] != 0)
                cell[axis] = lengths[axis] - cell[axis];
        return cell;
    }

    /// cell + by, mod the lengths. Both lie inside the grid.
    Coordinates moved(Coordinates cell, const Coordinates& by) const {
        for (int axis = 0; axis < maxRank; ++axis)
            cell[axis] += by[axis] - (cell[axis] + by[axis] >= lengths[axis] ? lengths[axis] : 0);
        return cell;
    }

    Coordinates lengths{1, 1, 1};
};

/// The axes of the transform that are a batch, and longer than 1.
inline AxisSet batchAxes(const Transform& transform) {
    return longAxes(transform.shape) & ~setOf(transform.axes);
}

inline constexpr AxisSet everyAxis = (1U << maxRank) - 1;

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
                cell = next == offset + 1 ? grid.after(cell) : grid.cell(next);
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
