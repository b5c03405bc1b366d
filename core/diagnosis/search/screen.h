#pragma once

#include "core/diagnosis/fit/fit.h"

namespace ffti::causes {

/// Rejects a prediction on a few observed values, the witnesses, before anyone pays for all of them.
class Screen {
public:
    explicit Screen(const ObservedResult& observed);

    /// Nothing was observed but zeros or NaN.
    bool isEmpty() const { return witnesses_.empty(); }

    bool matches(const View& predicted, Reading reading, const Allowance& allowance) const;
    /// The factor by which the prediction matches all witnesses but a few, if there is one. It is exactly 1 if 1 does.
    std::optional<double> nearlyMatches(const View& predicted, Reading reading, const Allowance& allowance) const;

    /// For a large array, where one pass costs as much as thousands of screens: whether the prediction, times that
    /// factor, also matches a fair share of values from all over it.
    bool matchesWidely(const View& predicted, Reading reading, const Allowance& allowance, double factor) const;

private:
    struct Witness {
        Index part;
        double value;
        /// How far a prediction may miss it, whatever the prediction's own errors.
        double slack;
    };

    /// A prediction that leaves nearly all witnesses unscored shows nothing.
    std::size_t leastTested() const { return (witnesses_.size() + 5) / 6; }

    /// Large values first, and those from the front of the buffer, since its tail may be garbage.
    std::vector<Witness> witnesses_;
    /// Empty unless the array is large.
    std::vector<Witness> spread_;
    /// The size of the largest witness.
    double highest_ = 0;
};

} // namespace ffti::causes
