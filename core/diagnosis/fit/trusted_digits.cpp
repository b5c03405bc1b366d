#include "core/diagnosis/fit/trusted_digits.h"

#include "core/diagnosis/search/policy.h"

#include <cmath>
#include <map>
#include <numbers>

namespace ffti::causes {
namespace {

/// A printer that rounds to so many digits leaves only whole numbers if all of them are that long.
bool areRoundedWholeNumbers(const ObservedResult& printed) {
    constexpr int fewestDigits = 3;
    const int digits = printed.dataset().printing->digits;
    const double least = std::pow(10, digits - 1);
    for (Index number = 0; number < printed.knownCount(); ++number) {
        const double size = std::abs(printed.parts()[printed.known(number)]);
        if (size != 0 && size < least)
            return false;
    }
    return digits >= fewestDigits;
}

/// Such as "1.00 2.50 0.00": rounding would have left other decimals.
bool areHalvesWithDecimals(const ObservedResult& printed) {
    for (Index number = 0; number < printed.knownCount(); ++number) {
        const Index part = printed.known(number);
        const double twice = 2 * printed.parts()[part];
        if (printed.unit(part) > 0.1 || twice != std::floor(twice))
            return false;
    }
    return true;
}

bool isExactInput(const ObservedResult& printed) {
    if (printed.dataset().printing->integers)
        return !areRoundedWholeNumbers(printed);
    return areHalvesWithDecimals(printed);
}

/// Some value has moved further than rounding it to three significant digits could take it.
bool lacksThirdDigit(const View& implied, const View& shown, const Form& form, double slack) {
    for (Index part = 0; part < form.parts(); ++part) {
        const double thirdDigit = std::pow(10, std::floor(std::log10(std::abs(shown[part]))) - 2);
        if (std::abs(implied[part] - shown[part]) > thirdDigit / 2 + 4 * slack)
            return true;
    }
    return false;
}

} // namespace

TrustedDigits::TrustedDigits(const Dataset& printed, Role role)
    : units_(printed.values.size()), digits_(printed.printing->digits) {
    const ObservedResult values(printed);
    if (role == Role::Input && isExactInput(values))
        return;
    // A result may have been cast to integers, which cuts.
    if (printed.printing->integers && role == Role::Result)
        reach_ = 1;
    long double sum = 0;
    finestUnit_ = std::numeric_limits<double>::infinity();
    for (Index number = 0; number < values.knownCount(); number += values.width()) {
        const Index cell = values.known(number) / values.width();
        const Complex value = printed.values.at(cell);
        const double unit = values.unit(values.known(number));
        const bool smallWholeNumber = unit == 1 && std::abs(value) < 100;
        isReal_ = isReal_ && value.imag() == 0;
        if (role == Role::Input && smallWholeNumber)
            continue;
        units_[cell] = unit;
        sum += static_cast<long double>(unit) * unit * values.width();
        if (unit > 0)
            finestUnit_ = std::min(finestUnit_, unit);
    }
    rmsUnit_ = static_cast<double>(std::sqrt(sum / values.knownCount()));
    // A result's imaginary parts may all round to 0, but an input that shows none has none.
    isReal_ = isReal_ && role == Role::Input;
    const bool coarse = rmsUnit_ > policy::coarsestRoundedInput * rmsOf(values.parts());
    mayBeTyped_ = rmsUnit_ > 0 && (coarse || hasTypedDigits());
}

bool TrustedDigits::hasTypedDigits() const {
    return finestUnit_ >= policy::finestTypedDigit && finestUnit_ <= 1;
}

bool TrustedDigits::hasTypedDecimals() const {
    return hasTypedDigits() && finestUnit_ < 1;
}

bool TrustedDigits::couldShow(const Implied& implied, const View& shown, const Form& form) const {
    const double slack = implied.slack;
    long double beyond = 0;
    for (Index part = 0; part < form.parts(); ++part) {
        const bool exactZero = isReal_ && part % form.width() == 1;
        const double reach = exactZero ? 0 : reach_ * units_[part / form.width()];
        const long double excess = std::abs(implied.values[part] - shown[part]) - reach;
        if (excess > 0)
            beyond += excess * excess;
    }
    if (std::sqrt(beyond / form.parts()) > slack)
        return false;
    const bool lostDigitsShow = slack < finestUnit_ / 5;
    if (!hasTypedDigits() || !lostDigitsShow)
        return true;
    const double bits = bitsAgainstRounding(implied.values, shown, form, slack);
    if (policy::finerThanTyped * slack > finestUnit_ || !lacksThirdDigit(implied.values, shown, form, slack))
        return bits < policy::bitsAgainstRounding;
    if (bits >= policy::bitsAgainstShortRounding || implied.unmovedBins > policy::mostUnmovedBins)
        return false;
    return haveEnoughMoved(implied, shown, form);
}

/// Among the different values that use their last digit, other than halves and quarters.
bool TrustedDigits::haveEnoughMoved(const Implied& implied, const View& shown, const Form& form) const {
    std::map<double, bool> moved;
    for (Index part = 0; part < form.parts(); ++part) {
        const double unit = units_[part / form.width()];
        const double size = std::abs(shown[part]);
        if (unit == 0 || !std::isfinite(size) || std::remainder(size, 0.25) == 0)
            continue;
        if (std::abs(std::remainder(size / unit, 10)) > 0.5)
            moved[size] |= std::abs(implied.values[part] - shown[part]) > implied.slack;
    }
    const auto unmoved = std::ranges::count_if(moved, [](const auto& value) { return !value.second; });
    if (!implied.isFromText && std::ssize(moved) - unmoved < policy::fewestRoundedBesideFile)
        return false;
    return static_cast<double>(unmoved) <= policy::mostUnmovedValues * static_cast<double>(moved.size());
}

/// What rounding drops is spread evenly over the last digit. If it is far smaller throughout, the numbers were typed
/// as they are, and the difference is an error.
double TrustedDigits::bitsAgainstRounding(const View& implied, const View& shown, const Form& form,
                                          double slack) const {
    struct Dropped {
        double squares = 0;
        double count = 0;
    };
    // The larger part is the one whose last digit is known.
    const auto largerPartOf = [&](Index cell) {
        const Index part = cell * form.width();
        return form.complex && std::abs(shown[part + 1]) > std::abs(shown[part]) ? part + 1 : part;
    };
    // A printer of so many digits shows short values exactly, and rounds only the long ones.
    double finestRounded = std::numeric_limits<double>::infinity();
    for (Index cell = 0; cell < form.cells(); ++cell)
        if (const Index part = largerPartOf(cell);
            units_[cell] > 0 && std::abs(implied[part] - shown[part]) > 10 * slack)
            finestRounded = std::min(finestRounded, units_[cell]);
    if (std::isinf(finestRounded))
        finestRounded = 0;
    // A cell's unit is that of its coarser part. Where the other has more decimals, its significant digits tell.
    std::array<bool, 2> isFiner{};
    for (Index part = 0; part < form.parts(); ++part)
        if (const double unit = units_[part / form.width()];
            unit > 0 && std::abs(std::remainder(shown[part] / unit, 1)) > 0.05)
            isFiner.at(part % form.width()) = true;
    // A value that repeats is rounded alike each time, and counts once.
    std::map<double, Dropped> byValue;
    for (Index cell = 0; cell < form.cells(); ++cell) {
        const Index part = largerPartOf(cell);
        if (units_[cell] == 0 || units_[cell] < finestRounded)
            continue;
        if (shown[part] == 0 || !std::isfinite(shown[part] + implied[part]))
            continue;
        // Halves and quarters are often exact in rounded data too.
        if (std::remainder(shown[part], 0.25) == 0 && std::abs(implied[part] - shown[part]) <= slack)
            continue;
        Dropped& dropped = byValue[shown[part]];
        double unit = units_[cell];
        if (isFiner.at(part % form.width()))
            unit = std::min(unit, std::pow(10, std::floor(std::log10(std::abs(shown[part]))) + 1 - digits_));
        dropped.squares += std::pow((implied[part] - shown[part]) / unit, 2);
        ++dropped.count;
    }
    if (byValue.empty())
        return 0;
    double squares = 0;
    for (const auto& [value, dropped] : byValue)
        squares += dropped.squares / dropped.count;
    // The chance of so small a sum is the volume of a ball of that radius, in a cube of side 1.
    const auto dimensions = static_cast<double>(byValue.size());
    const double logChance = dimensions / 2 * std::log(std::numbers::pi * squares) - std::lgamma(dimensions / 2 + 1);
    return -logChance / std::numbers::ln2;
}

double inputUnit(const Dataset& input) {
    return input.printing ? TrustedDigits(input, TrustedDigits::Role::Input).rmsUnit() : 0;
}

} // namespace ffti::causes
