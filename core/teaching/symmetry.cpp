#include "core/teaching/symmetry.h"

#include "core/array/half_spectrum.h"

namespace ffti {

BinRole Symmetry::roleOf(const Position& bin) const {
    if (!realSignal_)
        return BinRole::Free;
    const Position partner = conjugatePartner(bin, transform_);
    const int halved = transform_.halvedAxis();
    if (bin[halved] > partner[halved])
        return transform_.isReal() ? BinRole::Implied : BinRole::Repeated;
    if (bin[halved] < partner[halved])
        return BinRole::Free;
    return bin == partner ? BinRole::Real : bin < partner ? BinRole::Free : BinRole::Repeated;
}

std::vector<IndexRun> Symmetry::runsAlong(int axis) const {
    const Index length = transform_.shape[axis];
    if (!transform_.transforms(axis))
        return {{0, length}};
    const Index pairs = (length - 1) / 2;
    std::vector<IndexRun> runs{{0, 1}, {1, pairs}, {1 + pairs, 1 - length % 2}, {length - pairs, pairs}};
    std::erase_if(runs, [](const IndexRun& run) { return run.count == 0; });
    return runs;
}

Index Symmetry::count(BinRole role) const {
    std::vector<std::vector<IndexRun>> runs;
    Shape blocks;
    for (int axis = 0; axis < transform_.rank(); ++axis)
        blocks.push_back(std::ssize(runs.emplace_back(runsAlong(axis))));
    Index total = 0;
    Position block(blocks.size());
    do {
        Position corner;
        Index bins = 1;
        for (std::size_t axis = 0; axis < runs.size(); ++axis) {
            corner.push_back(runs[axis][block[axis]].first);
            bins *= runs[axis][block[axis]].count;
        }
        total += roleOf(corner) == role ? bins : 0;
    } while (advance(block, blocks));
    return total;
}

} // namespace ffti
