#pragma once

#include "core/support/names.h"

#include <QRgb>

#include <array>

namespace ffti {

enum class ColourMap {
    Magnitude,    ///< Sequential.
    Error,        ///< Sequential, from near black, so that rounding noise looks quiet.
    Phase,        ///< Cyclic.
    Signed,       ///< Diverging about its middle.
    Grey,         ///< From black to white, for pictures.
    SignedOnDark, ///< Diverging from near black. It has no name: differences take it on a dark theme.
};
constexpr auto namesOf(ColourMap) {
    using enum ColourMap;
    return std::to_array<Named<ColourMap>>(
        {{Magnitude, "sequential"}, {Error, "heat"}, {Phase, "cyclic"}, {Signed, "diverging"}, {Grey, "grey"}});
}

/// An odd count, so that zero has an entry of its own in a diverging map.
using ColourTable = std::array<QRgb, 255>;

const ColourTable& coloursOf(ColourMap map);

/// `fraction` runs from 0 to 1, and is clamped.
inline QRgb colourAt(const ColourTable& table, float fraction) {
    constexpr auto last = static_cast<float>(std::tuple_size_v<ColourTable> - 1);
    const float clamped = fraction > 0 ? (fraction < 1 ? fraction : 1) : 0;
    return table[static_cast<int>(clamped * last + 0.5F)]; // NOLINT(bugprone-incorrect-roundings): never negative
}

} // namespace ffti
