#include "ui/figure/colour_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

// Each map is a path through the Oklab colour space along which lightness changes evenly. That makes it
// perceptually uniform, and readable in greys and without red-green vision.
namespace ffti {
namespace {

constexpr double pi = std::numbers::pi;

QRgb fromOklab(double lightness, double a, double b) {
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    const auto encoded = [](double linear) {
        linear = std::clamp(linear, 0.0, 1.0);
        return static_cast<int>(
            std::lround(255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
    };
    return qRgb(encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

QRgb fromPolar(double lightness, double chroma, double hueDegrees) {
    return fromOklab(lightness, chroma * std::cos(hueDegrees * pi / 180), chroma * std::sin(hueDegrees * pi / 180));
}

QRgb colourOf(ColourMap map, double t) {
    const double distance = std::abs(2 * t - 1);
    switch (map) {
    case ColourMap::Magnitude:
        return fromPolar(0.27 + 0.66 * t, 0.095 + 0.24 * std::pow(t - 0.38, 2), 305 - 203 * t);
    case ColourMap::Error:
        return fromPolar(0.13 + 0.85 * t, 0.03 + 0.15 * std::sin(pi * 0.92 * t), 275 + 190 * t);
    case ColourMap::Phase: {
        const double angle = 2 * pi * (t - 0.5);
        return fromOklab(0.88 - 0.52 * std::abs(angle) / pi, 0.025 - 0.085 * std::cos(angle) + 0.045 * std::sin(angle),
                         0.12 * std::sin(angle) + 0.04 * std::cos(angle));
    }
    case ColourMap::Grey: {
        // Even in sRGB's own steps, which is how a photograph's values are meant.
        const auto level = static_cast<int>(std::lround(255 * t));
        return qRgb(level, level, level);
    }
    case ColourMap::SignedOnDark:
        return fromPolar(0.2 + 0.58 * distance, 0.13 * std::sin(0.6 * pi * distance), t < 0.5 ? 250 : 35);
    case ColourMap::Signed:
        break;
    }
    return fromPolar(0.97 - 0.53 * distance, 0.16 * std::sin(0.58 * pi * distance),
                     t < 0.5 ? 240 + 22 * distance : 52 - 26 * distance);
}

ColourTable tabulate(ColourMap map) {
    ColourTable table{};
    for (std::size_t i = 0; i < table.size(); ++i)
        table[i] = colourOf(map, static_cast<double>(i) / static_cast<double>(table.size() - 1));
    return table;
}

} // namespace

const ColourTable& coloursOf(ColourMap map) {
    static const std::array tables{tabulate(ColourMap::Magnitude), tabulate(ColourMap::Error),
                                   tabulate(ColourMap::Phase),     tabulate(ColourMap::Signed),
                                   tabulate(ColourMap::Grey),      tabulate(ColourMap::SignedOnDark)};
    return tables.at(static_cast<std::size_t>(map));
}

} // namespace ffti
