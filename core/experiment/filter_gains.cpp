#include "core/experiment/filter_gains.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

/// 1 at 0 and a half at 1, given the square.
double bellAt(double square) {
    // Further out it is lost in rounding, and would only make denormals.
    constexpr double farthest = 64;
    return square < farthest ? std::exp2(-square) : 0;
}

} // namespace

FilterGains::FilterGains(const Filter& filter, std::span<const double> columnSquares)
    : low_(filter.limits.front()), high_(filter.limits.back()), edge_(filter.edge), columnSquares_(columnSquares) {
    const bool hasCutoff = filter.limits.size() == 1;
    // A bell of no width is the hard edge.
    if (std::isinf(1 / std::pow(hasCutoff ? high_ : high_ - low_, 2)))
        edge_ = FilterEdge::Hard;
    const bool passesHigh = filter.kind == FilterKind::Highpass || filter.kind == FilterKind::Sharpen;
    if (passesHigh && edge_ == FilterEdge::Hard)
        high_ = std::numeric_limits<double>::infinity();
    else if (hasCutoff)
        low_ = -high_;
    if (filter.kind == FilterKind::Notch || (passesHigh && edge_ == FilterEdge::Gaussian)) {
        outside_ = 1;
        rise_ = -1;
    }
    if (filter.kind == FilterKind::Sharpen) {
        outside_ = 1 + filter.amount * outside_;
        rise_ *= filter.amount;
    }
    if (hasCutoff && edge_ == FilterEdge::Gaussian)
        for (const double square : columnSquares)
            columnBells_.push_back(bellAt(square / (high_ * high_)));
}

void FilterGains::multiply(std::span<double> gains, double rowSquare, Index first) const {
    const Index count = std::ssize(gains);
    const double* squares = &columnSquares_[first];
    const double outside = outside_;
    const double rise = rise_;
    if (edge_ == FilterEdge::Hard) {
        // A bin that lies on a limit is inside the band, however the two were rounded.
        constexpr double slack = 1e-12;
        const double least = low_ > 0 ? low_ * low_ * (1 - slack) : 0;
        const double most = high_ * high_ * (1 + slack);
#pragma omp simd
        for (Index i = 0; i < count; ++i) {
            const double square = rowSquare + squares[i];
            gains[i] *= square >= least && square <= most ? outside + rise : outside;
        }
    } else if (!columnBells_.empty()) {
        const double rowRise = rise * bellAt(rowSquare / (high_ * high_));
        const double* bells = &columnBells_[first];
#pragma omp simd
        for (Index i = 0; i < count; ++i)
            gains[i] *= outside + rowRise * bells[i];
    } else {
        for (Index i = 0; i < count; ++i) {
            const double offCentre = (2 * std::sqrt(rowSquare + squares[i]) - low_ - high_) / (high_ - low_);
            gains[i] *= outside + rise * bellAt(offCentre * offCentre);
        }
    }
}

} // namespace ffti
