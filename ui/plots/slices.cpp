#include "ui/plots/slices.h"

#include <cmath>

namespace ffti {
namespace {

/// For each axis of a 3-D array, in units of the peak's.
std::array<std::vector<double>, 3> energiesOfSlices(const Array& values, double peak) {
    std::array<std::vector<double>, 3> energies;
    for (int axis = 0; axis < 3; ++axis)
        energies.at(axis).resize(values.shape()[axis]);
    values.visit([&](auto cells) {
        auto cell = cells.begin();
        for (double& plane : energies[0])
            for (double& row : energies[1])
                for (double& column : energies[2]) {
                    const double square = std::norm(Complex(*cell++) / peak);
                    if (!std::isfinite(square))
                        continue;
                    plane += square;
                    row += square;
                    column += square;
                }
    });
    return energies;
}

/// Mirror slices hold the same energy, and rounding shouldn't choose between them.
Index firstStrongest(const std::vector<double>& energies) {
    const double enough = 0.999 * std::ranges::max(energies);
    return std::ranges::find_if(energies, [enough](double energy) { return energy >= enough; }) - energies.begin();
}

Index strongestCell(const Array& values) {
    return values.visit([](auto cells) {
        const auto isWeaker = [](auto a, auto b) {
            return std::isnan(std::abs(a)) || std::abs(a) < 0.999 * std::abs(b);
        };
        return Index{std::ranges::max_element(cells, isWeaker) - cells.begin()};
    });
}

} // namespace

Axes longAxesOf(const Shape& shape) {
    Axes axes = allAxes(rankOf(shape));
    std::erase_if(axes, [&](int axis) { return shape[axis] == 1; });
    return axes;
}

Axes heldAxesOf(const Transform& transform, const ViewState& view) {
    Axes axes = longAxesOf(transform.shape);
    if (axes.size() <= 2)
        return {};
    std::ranges::stable_sort(axes, {}, [&](int axis) {
        return std::pair(std::ranges::find(view.heldAxes, axis) - view.heldAxes.begin(), transform.transforms(axis));
    });
    axes.resize(axes.size() - 2);
    std::ranges::sort(axes);
    return axes;
}

Slices mostTellingSlices(const Comparison& comparison) {
    Slices slices{};
    const Axes axes = longAxesOf(comparison.transform().shape);
    if (axes.size() <= 2 || comparison.norms.peak == 0)
        return slices;
    const Array& values = comparison.a.values();
    const Shape& shape = values.shape();
    if (comparison.agree && axes.size() == 3) {
        const auto energies =
            energiesOfSlices(values.reshaped({shape[axes[0]], shape[axes[1]], shape[axes[2]]}), comparison.norms.peak);
        for (std::size_t i = 0; i < axes.size(); ++i)
            slices.at(axes[i]) = firstStrongest(energies.at(i));
        return slices;
    }
    // With several axes held, the strongest slices of each need not meet in anything.
    const Index cell = comparison.agree ? strongestCell(values) : comparison.norms.worstOffset;
    std::ranges::copy(positionOf(cell, shape), slices.begin());
    return slices;
}

} // namespace ffti
