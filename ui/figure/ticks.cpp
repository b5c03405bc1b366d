#include "ui/figure/ticks.h"

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ffti {
namespace {

/// Halved, so that the difference of two finite values is finite.
double halfSpan(double low, double high) {
    return high / 2 - low / 2;
}

std::vector<Tick> linearTicks(const Axis& axis, int most) {
    const bool whole = axis.ticks == Axis::Ticks::Whole && axis.unit == 1;
    const double low = axis.range.low * axis.unit;
    const double high = axis.range.high * axis.unit;
    const double rough = halfSpan(low, high) / most * 2;
    if (!std::isnormal(rough) || rough < 0)
        return {{axis.range.low, shortNumber(low, 2)}, {axis.range.high, shortNumber(high, 2)}};
    const double decade = std::pow(10.0, std::floor(std::log10(whole ? std::max(rough, 1.0) : rough)));
    double step = decade;
    for (const double multiple : {1, 2, 5, 10, 20}) {
        step = multiple * decade;
        if (std::floor(high / step + 1e-9) - std::ceil(low / step - 1e-9) < most)
            break;
    }
    const double first = std::ceil(low / step - 1e-9);
    std::vector<Tick> ticks;
    for (int i = 0; i <= most && (first + i) <= high / step + 1e-9; ++i) {
        const double value = (first + i) * step;
        ticks.push_back({value / axis.unit, whole ? QString::number(std::llround(value)).replace('-', QChar(0x2212))
                                                  : shortNumber(value, 10)});
    }
    return ticks;
}

std::vector<Tick> powerTicks(const Axis& axis, int most, double base) {
    if (!(axis.range.low > 0 && axis.range.high > 0 && std::isfinite(axis.range.span())))
        return {};
    const auto first = static_cast<int>(std::ceil(std::log(axis.range.low) / std::log(base) - 1e-9));
    const auto last = static_cast<int>(std::floor(std::log(axis.range.high) / std::log(base) + 1e-9));
    if (last <= first)
        return {{axis.range.low, shortNumber(axis.range.low, 3)}, {axis.range.high, shortNumber(axis.range.high, 3)}};
    std::vector<Tick> ticks;
    for (int power = first; power <= last; power += (last - first) / most + 1) {
        const double value = std::pow(base, power);
        ticks.push_back({value, base == 2 && power >= 0 ? QString::number(value, 'f', 0) : shortNumber(value, 3)});
    }
    return ticks;
}

} // namespace

std::vector<Tick> ticksOf(const Axis& axis, int most) {
    constexpr double pi = std::numbers::pi;
    most = std::max(most, 2);
    switch (axis.ticks) {
    case Axis::Ticks::None:
        return {};
    case Axis::Ticks::PowersOfTen:
        return powerTicks(axis, most, 10);
    case Axis::Ticks::PowersOfTwo:
        return powerTicks(axis, most, 2);
    case Axis::Ticks::MultiplesOfPi:
        if (most >= 5)
            return {{-pi, "−π"}, {-pi / 2, "−π/2"}, {0, "0"}, {pi / 2, "π/2"}, {pi, "π"}};
        return {{-pi, "−π"}, {0, "0"}, {pi, "π"}};
    case Axis::Ticks::Any:
    case Axis::Ticks::Whole:
        break;
    }
    return linearTicks(axis, most);
}

double fractionAlong(const Axis& axis, double coordinate) {
    const auto [low, high] = axis.range;
    if (axis.isLogarithmic())
        return std::log(coordinate / low) / std::log(high / low);
    return halfSpan(low, coordinate) / halfSpan(low, high);
}

double coordinateAlong(const Axis& axis, double fraction) {
    const auto [low, high] = axis.range;
    return axis.isLogarithmic() ? low * std::pow(high / low, fraction) : low * (1 - fraction) + high * fraction;
}

QString shortNumber(double value, int digits) {
    const double size = std::abs(value);
    QString text = QString::number(
        value + 0.0, 'g', size >= 1 && size < 1e5 ? std::max(digits, static_cast<int>(std::log10(size)) + 1) : digits);
    if (std::isfinite(value) && value != 0 && (size >= 1e5 || size < 1e-3)) {
        const QStringList parts = QString::number(value, 'e', digits - 1).split('e');
        text = QString::number(parts[0].toDouble(), 'g', digits) + 'e' + QString::number(parts[1].toInt());
    }
    return text.replace('-', QChar(0x2212));
}

} // namespace ffti
