#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// The factor by which a prediction comes closest to the observed values.
struct Proportion {
    Complex factor;
    /// What is left, as relative L2.
    double residual = 0;
    /// Of the factor, relative.
    double uncertainty = 0;
};

/// By least squares, over a sample of a large array. The factor is real unless both sides are complex.
std::optional<Proportion> proportionOf(const Trial& trial);

} // namespace ffti::causes
