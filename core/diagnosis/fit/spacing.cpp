#include "core/diagnosis/fit/spacing.h"

#include <cmath>
#include <set>

namespace ffti::causes {
namespace {

/// The first few places at which the buffer holds the value.
void addPlacesOf(std::set<Index>& places, Complex value, const View& buffer, const Form& form, double slack) {
    constexpr Index furthest = 1 << 16;
    constexpr int mostPlaces = 3;
    int found = 0;
    for (Index cell = 0; cell < std::min(form.cells(), furthest) && found < mostPlaces; ++cell)
        if (std::norm(buffer.cell(cell, form.complex) - value) <= slack * slack) {
            places.insert(cell);
            ++found;
        }
}

} // namespace

Batch::Batch(const Shape& shape, AxisSet batchAxes) : whole_(shape), transforms_(whole_), elements_(whole_) {
    for (int axis = 0; axis < maxRank; ++axis)
        (has(batchAxes, axis) ? elements_ : transforms_).lengths[axis] = 1;
}

Index Batch::offsetOf(Index transform, Index element) const {
    return whole_.offset(transforms_.cell(transform)) + whole_.offset(elements_.cell(element));
}

Index Batch::transformOf(Coordinates cell) const {
    for (int axis = 0; axis < maxRank; ++axis)
        cell[axis] = transforms_.lengths[axis] > 1 ? cell[axis] : 0;
    return transforms_.offset(cell);
}

std::optional<Spacing> Batch::ownSpacing() const {
    const Spacing spacing{offsetOf(0, 1), offsetOf(1, 0)};
    const bool evenElements = offsetOf(0, length() - 1) == (length() - 1) * spacing.stride;
    const bool evenTransforms = offsetOf(count() - 1, 0) == (count() - 1) * spacing.distance;
    return evenElements && evenTransforms ? std::optional(spacing) : std::nullopt;
}

std::vector<Spacing> spacingsOf(const View& array, const View& buffer, const Form& form, const Batch& batch,
                                double slack) {
    const auto valueAt = [&](Index transform, Index element) {
        return array.cell(batch.offsetOf(transform, element), form.complex);
    };
    // Where the second element and the second transform turn up, and the usual numbers in case they were overwritten.
    const Index length = batch.length();
    std::set<Index> strides{1, 2, batch.count(), length, length - 1};
    std::set<Index> distances{0, 1, batch.count(), length, length - 1, length + 1, 2 * length - 2, halfLength(length)};
    addPlacesOf(strides, valueAt(0, 1), buffer, form, slack);
    addPlacesOf(distances, valueAt(1, 0), buffer, form, slack);
    strides.erase(0);

    const auto hitsOf = [&](Spacing spacing) {
        constexpr Index samples = 8;
        Index hits = 0;
        for (Index transform = 0; transform < std::min(batch.count(), samples); ++transform)
            for (Index element = 0; element < std::min(length, samples); ++element) {
                const Complex value = valueAt(transform, element);
                const Complex found =
                    buffer.cell(transform * spacing.distance + element * spacing.stride, form.complex);
                hits += std::norm(value) > 16 * slack * slack && std::norm(found - value) <= slack * slack ? 1 : 0;
            }
        return hits;
    };
    const auto own = batch.ownSpacing();
    Index most = std::max<Index>(3, own ? hitsOf(*own) + 1 : 0);
    std::vector<Spacing> best;
    for (const Index stride : strides)
        for (const Index distance : distances) {
            const Index hits = hitsOf({stride, distance});
            if (hits > most)
                best.clear();
            most = std::max(most, hits);
            if (hits == most && best.size() < 2)
                best.push_back({stride, distance});
        }
    return best;
}

} // namespace ffti::causes
