#include "ui/plots/rms_pyramid.h"

#include "core/support/parallel.h"

#include <cmath>

namespace ffti {
namespace {

Index blocksIn(Index length, Index block) {
    return (length + block - 1) / block;
}

/// A block belongs to the pixel in which it ends, so each pixel has at least one.
std::array<Index, 2> blocksOf(const PixelRun& run, Index pixel, Index block) {
    const Index end = run.edge(pixel + 1);
    return {run.edge(pixel) / block, pixel + 1 == run.pixels ? blocksIn(end, block) : end / block};
}

} // namespace

RmsPyramid::RmsPyramid(const Array& values, const Plane& plane, double scale)
    : cells_(cellsOf(values, plane)), plane_(plane), scale_(scale), levels_(1) {
    constexpr Index smallestLevel = 1 << 12;
    const Index height = plane.rows.length;
    const Index width = plane.columns.length;
    Level level;
    for (int doublings = 4; height * width / (level.blockHeight * level.blockWidth) > smallestLevel; doublings = 2) {
        for (int i = 0; i < doublings; ++i)
            (height / level.blockHeight > width / level.blockWidth ? level.blockHeight : level.blockWidth) *= 2;
        const Level& finer = levels_.back();
        const Index down = level.blockHeight / finer.blockHeight;
        const Index across = level.blockWidth / finer.blockWidth;
        level.width = blocksIn(width, level.blockWidth);
        level.sums.resize(blocksIn(height, level.blockHeight) * level.width);
        parallelFor(std::ssize(level.sums), elementGrain / (down * across), [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
                const Index row = i / level.width * down;
                const Index column = i % level.width * across;
                level.sums[i] =
                    static_cast<float>(sumOf(finer, {row, column},
                                             {std::min(row + down, blocksIn(height, finer.blockHeight)),
                                              std::min(column + across, blocksIn(width, finer.blockWidth))}));
            }
        });
        levels_.push_back(level);
    }
}

double RmsPyramid::sumOf(const Level& level, std::array<Index, 2> first, std::array<Index, 2> end) const {
    double sum = 0;
    for (Index row = first[0]; row < end[0]; ++row) {
        if (!level.sums.empty()) {
            for (Index column = first[1]; column < end[1]; ++column)
                sum += level.sums[row * level.width + column];
            continue;
        }
        const Index start = plane_.rows.indexAt(row) * plane_.columns.length;
        for (Index column = first[1]; column < end[1]; ++column)
            sum += std::norm(cells_.at(start + plane_.columns.indexAt(column)) * scale_);
    }
    return sum;
}

std::vector<float> RmsPyramid::reduce(const PixelRun& rows, const PixelRun& columns) const {
    const Level& level = *std::find_if(levels_.rbegin(), levels_.rend(), [&](const Level& coarse) {
        return coarse.blockHeight * rows.pixels <= rows.count && coarse.blockWidth * columns.pixels <= columns.count;
    });
    std::vector<float> pixels(rows.pixels * columns.pixels);
    parallelFor(std::ssize(pixels), elementGrain / 16, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const auto [top, bottom] = blocksOf(rows, i / columns.pixels, level.blockHeight);
            const auto [left, right] = blocksOf(columns, i % columns.pixels, level.blockWidth);
            const Index height = std::min(bottom * level.blockHeight, plane_.rows.length) - top * level.blockHeight;
            const Index width = std::min(right * level.blockWidth, plane_.columns.length) - left * level.blockWidth;
            const double sum = sumOf(level, {top, left}, {bottom, right});
            pixels[i] = static_cast<float>(std::sqrt(sum / static_cast<double>(height * width)));
        }
    });
    return pixels;
}

} // namespace ffti
