#pragma once

#include "core/analysis/number_format.h"

#include <optional>

namespace ffti {

/// What a user asks of an agreement, beyond the defaults.
struct Criteria {
    /// The observed array must be whole: every value, both parts, and the result's shape or a flat list.
    bool strict = false;
    /// Results agree up to this relative L2 error, in place of what rounding allows. Above 0 and at most
    /// `largestAgreement`.
    std::optional<double> tolerance;
    /// What the user's own result was computed in, if not in the transform's precision.
    std::optional<NumberFormat> format;

    bool operator==(const Criteria&) const = default;
};

/// Results that differ by more never agree, whatever their digits.
inline constexpr double largestAgreement = 0.05;

constexpr bool isValidTolerance(double tolerance) {
    return tolerance > 0 && tolerance <= largestAgreement;
}

} // namespace ffti
