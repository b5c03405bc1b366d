#include "core/signals/phasor.h"

#include <cmath>
#include <numbers>

namespace ffti {

Complex phasorOfTurns(long double turns) {
    const long double quarters = std::rint(4 * turns);
    const auto angle = static_cast<double>(2 * std::numbers::pi_v<long double> * (turns - quarters / 4));
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    const std::array<Complex, 4> rotated{{{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}}};
    return rotated[wrapped(static_cast<Index>(quarters), 4)];
}

Complex phasor(double k, Index n, Index length) {
    __extension__ using Wide = __int128;
    const double whole = std::floor(k);
    const auto reduced = static_cast<Index>(static_cast<Wide>(static_cast<Index>(whole)) * n % length);
    const long double fraction = static_cast<long double>(k) - whole;
    return phasorOfTurns((static_cast<long double>(reduced) + fraction * static_cast<long double>(n)) /
                         static_cast<long double>(length));
}

} // namespace ffti
