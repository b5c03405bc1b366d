#pragma once

#include "ui/figure/figure.h"

namespace ffti {

struct Tick {
    double coordinate;
    QString text;
};

/// Round values within the axis's range: at most `most` of them, or two.
std::vector<Tick> ticksOf(const Axis& axis, int most);

/// Where a coordinate lies along the axis, from 0 at its low end to 1, and back.
double fractionAlong(const Axis& axis, double coordinate);
double coordinateAlong(const Axis& axis, double fraction);

/// Short and with a true minus sign: "−0.25", "3e−7".
QString shortNumber(double value, int digits);

} // namespace ffti
