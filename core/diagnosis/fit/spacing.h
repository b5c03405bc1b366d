#pragma once

#include "core/diagnosis/model/indexer.h"

namespace ffti::causes {

/// Where a batch of transforms lies in a buffer, in the terms of cufftPlanMany and fftw_plan_many: element t of
/// transform b is at b distance + t stride. Both t and b count in row-major order.
struct Spacing {
    Index stride = 1;
    Index distance = 0;

    bool operator==(const Spacing&) const = default;
};

/// An array as a batch of transforms.
class Batch {
public:
    Batch(const Shape& shape, AxisSet batchAxes);

    Index count() const { return transforms_.size(); }
    Index length() const { return elements_.size(); }
    /// Of that element in the array.
    Index offsetOf(Index transform, Index element) const;
    /// The one that holds this cell of the array.
    Index transformOf(Coordinates cell) const;
    /// That of the array itself, if two numbers can state it.
    std::optional<Spacing> ownSpacing() const;

private:
    Indexer whole_;
    Indexer transforms_;
    Indexer elements_;
};

/// The spacings, other than its own, at which most of `array` is found in `buffer`. The best come first.
/// `slack` is how far a cell may be off.
std::vector<Spacing> spacingsOf(const View& array, const View& buffer, const Form& form, const Batch& batch,
                                double slack);

} // namespace ffti::causes
