#pragma once

#include "core/experiment/steps.h"

namespace ffti {

/// A filter's gains along the rows of a spectrum. A bin's squared frequency is its row's plus its column's.
class FilterGains {
public:
    /// The squares must outlive it.
    FilterGains(const Filter& filter, std::span<const double> columnSquares);

    /// Multiplies each of `gains` by the gain of its bin, for the columns from `first` on.
    void multiply(std::span<double> gains, double rowSquare, Index first) const;

private:
    /// Each filter is `outside_` away from a band, and `outside_ + rise_` in its middle.
    double low_;
    double high_;
    double outside_ = 0;
    double rise_ = 1;
    FilterEdge edge_;
    std::span<const double> columnSquares_;
    /// A bell about 0 is the product of one for the row and one for the column, which saves an exp for each bin.
    std::vector<double> columnBells_;
};

} // namespace ffti
