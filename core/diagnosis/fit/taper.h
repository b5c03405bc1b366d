#pragma once

#include "core/diagnosis/model/indexer.h"

namespace ffti::causes {

/// A weight for each index of some axes. A cell is multiplied by the weights of its indices.
struct Taper {
    /// Empty for an axis that has none.
    std::array<std::vector<double>, maxRank> weights;
};

/// The taper along those axes that turns `plain` into `tapered`, if its weights are smooth as a window's are.
/// `noise` is how far each number of `tapered` may be off. The cells between those that were looked at may not fit.
std::optional<Taper> smoothTaperBetween(const View& plain, const View& tapered, const Form& form, AxisSet axes,
                                        double noise);

/// Below this length any weights pass for smooth, and each must count as fitted.
inline constexpr Index shortestSmoothTaper = 32;

} // namespace ffti::causes
