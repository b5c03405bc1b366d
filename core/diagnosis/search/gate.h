#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

enum class Odds { Likely, Unknown, Unlikely };

/// Tells, without running it, whether a program's transform could have given the observed result.
/// It compares magnitudes up to a common factor, so a scale, a sign or a shift on top doesn't mislead it.
class Gate {
public:
    explicit Gate(const Trial& intended) : intended_(intended) {}

    Odds oddsOf(const Program& program);

private:
    Odds byImpliedInput(const Program& program) const;
    Odds byLowestBins(const Transform& plan);
    /// The magnitude of bin 1 along that axis, at index 0 of the others.
    double firstBinAlong(const Transform& plan, int axis);
    /// The input summed over the plan's other transformed axes, at the start of the batch.
    const std::vector<Complex>& marginal(const Transform& plan, int axis);
    /// The plan is of another size, to which the input is cut or padded.
    bool resizes(const Transform& plan) const;
    /// The flat input wrapped around at that period, and summed.
    const std::vector<Complex>& folded(Index period);
    /// The flat input cut into rows of that width, and each one summed.
    const std::vector<Complex>& rowSums(Index width);
    double tolerance() const;

    const Trial& intended_;
    std::map<Index, std::vector<Complex>> folds_;
    std::map<Index, std::vector<Complex>> rowSums_;
    /// By the input's shape, the part of it that is summed, and the axis.
    std::map<std::tuple<Coordinates, Coordinates, int>, std::vector<Complex>> marginals_;
    /// Bin 1 along an axis depends only on its length and stride, if every axis is transformed.
    std::map<std::pair<Index, Index>, double> firstBins_;
};

} // namespace ffti::causes
