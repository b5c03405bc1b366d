#include "core/analysis/tolerance.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ffti {
namespace {

bool hasLargePrimeFactor(Index length) {
    for (const Index prime : {2, 3, 5, 7})
        while (length % prime == 0)
            length /= prime;
    return length > 1;
}

} // namespace

double roundingTolerance(const Transform& transform) {
    // A good FFT errs by 0.3 to 0.5 epsilon sqrt(log2 N), and by about twice that where a length has a large prime
    // factor. Two results err independently, and a single case can be unlucky: hence a margin of about six.
    const bool awkward =
        std::ranges::any_of(transform.axes, [&](int axis) { return hasLargePrimeFactor(transform.shape[axis]); });
    const double stages = std::max(1.0, std::log2(static_cast<double>(transform.length())));
    return (awkward ? 6 : 3.5) * epsilonOf(transform.precision) * std::sqrt(stages);
}

double roundingTolerance(const Transform& transform, double resultRms) {
    const double smallestStep = transform.precision == Precision::Single ? std::numeric_limits<float>::denorm_min()
                                                                         : std::numeric_limits<double>::denorm_min();
    const double steps = 2 * std::max(1.0, std::sqrt(static_cast<double>(transform.length())) * transform.scale());
    return roundingTolerance(transform) + (resultRms > 0 ? smallestStep / resultRms * steps : 0);
}

} // namespace ffti
