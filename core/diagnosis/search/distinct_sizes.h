#pragma once

#include "core/array/shape.h"

#include <cmath>
#include <set>

namespace ffti::causes {

/// Counts the sizes that differ from 0 and from each other by more than a tolerance.
class DistinctSizes {
public:
    explicit DistinctSizes(double tolerance) : tolerance_(tolerance) {}

    void add(double value) {
        const double size = std::abs(value);
        if (!(size > tolerance_))
            return;
        const auto above = sizes_.lower_bound(size - tolerance_);
        if (above == sizes_.end() || *above > size + tolerance_)
            sizes_.insert(size);
    }
    Index count() const { return std::ssize(sizes_); }

private:
    double tolerance_;
    std::set<double> sizes_;
};

} // namespace ffti::causes
