#pragma once

#include "core/array/transform.h"

#include <optional>
#include <span>

namespace ffti {

struct FactorFault {
    std::string cause;
    /// Why it is that cause, and no other.
    std::string reason;
    std::string fix;
};

/// What a linear routine's wrong factors prove, whatever its algorithm. Each list has the factors from input 0 to every
/// output, then those from input 1, and so on. `noise` is what rounding may do to one.
std::optional<FactorFault> faultInFactors(const Transform& transform, std::span<const Complex> seen,
                                          std::span<const Complex> right, double noise);

} // namespace ffti
