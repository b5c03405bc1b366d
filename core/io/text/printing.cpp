#include "core/io/text/block.h"

#include <array>
#include <cmath>

namespace ffti::textio {
namespace {

/// No console prints fewer significant digits unless it is told to.
constexpr int fewestDefaultDigits = 6;
constexpr int roundTripDigits = 17;
constexpr int none = std::numeric_limits<int>::max();

double powerOfTen(int exponent) {
    constexpr int range = 307;
    static const auto powers = [] {
        std::array<double, 2 * range + 1> all{};
        for (int i = -range; i <= range; ++i)
            all[i + range] = std::pow(10.0, i);
        return all;
    }();
    return powers[std::clamp(exponent, -range, range) + range];
}

bool isNumber(const Digits& digits) {
    return digits.notation != Notation::Absent && digits.notation != Notation::Special;
}

/// How far a printer was seen to go, over some of an array's numbers.
struct Reach {
    int finestDecimal = none;
    int digits = 0;
    /// How many weren't zero, up to 255.
    int numbers = 0;
    /// All are whole, or halves, quarters and the like, which a printer can cut short without rounding.
    bool dyadic = true;
    bool anyExponent = false;

    void add(double value, const Digits& written) {
        const bool plain = written.notation != Notation::Scientific;
        digits = std::max<int>(digits, written.count);
        if (plain)
            finestDecimal = std::min<int>(finestDecimal, written.last);
        anyExponent = anyExponent || !plain;
        numbers += value != 0 && numbers < 255 ? 1 : 0;
        dyadic = dyadic && plain && 16 * value == std::floor(16 * value);
    }
    /// Beside numbers with exponents, "0." and "3" say nothing of how many decimals the printer keeps.
    bool showsDecimals() const { return finestDecimal < (anyExponent ? 0 : none); }
    /// Whether some of these numbers must have been rounded, and so show the printer's limit.
    bool isConclusive() const { return numbers > 1 && digits >= (dyadic ? fewestDefaultDigits : 3); }
};

/// What the numbers of an array say about the format that printed them.
class Format {
public:
    explicit Format(const Block& block) : columns_(block.shape.size() > 1 ? block.shape.back() : 1) {
        groups_.resize(std::ssize(block.cells) > columns_ ? 2 * columns_ : 0);
        Index column = 0;
        for (const Cell& cell : block.cells) {
            add(cell.value.real(), cell.re, 2 * column);
            add(cell.value.imag(), cell.im, 2 * column + 1);
            column = column + 1 == columns_ ? 0 : column + 1;
        }
        // Rounding would have left other fractions than halves and quarters: these are short because they are exact.
        if (block.exact)
            exactDigits_ = roundTripDigits;
        else if (!padded_ && all_.dyadic && anyPoint_ && parts_ >= 4 && (!whole_ || all_.digits <= 3))
            exactDigits_ = std::max(all_.digits, fewestDefaultDigits);
        // The shortest digits that identify a float are further from it than their number suggests.
        declaredSingle_ = block.declaredType == "float32" || block.declaredType == "complex64";
        maybeSingle_ = all_.digits > 6 && all_.digits < 10;
    }

    Index columns() const { return columns_; }
    int digits() const { return std::max(1, all_.digits); }
    bool integers() const { return whole_ && parts_ > 0 && exactDigits_ == 0; }

    /// Zero if the part says nothing: it is absent, not finite, or a zero that no rounding gave.
    double unit(double value, const Digits& written, Index group) const {
        if (!isNumber(written))
            return 0;
        const bool plain = written.notation != Notation::Scientific;
        const bool exact = exactDigits_ > 0;
        if (integers() || (!exact && padded_ && plain && written.notation != Notation::Whole))
            return powerOfTen(written.last);
        if (value == 0 && (written.notation == Notation::Whole || !plain || exact))
            return 0;
        // It was cut either after so many digits or after so many decimals: allow for the coarser.
        const Reach& reach = !groups_.empty() && groups_[group].isConclusive() ? groups_[group] : all_;
        const bool hasDecimals = reach.showsDecimals();
        if (value == 0 && !hasDecimals)
            return 0;
        int last =
            value == 0 ? reach.finestDecimal : written.last + written.count - (exact ? exactDigits_ : reach.digits);
        if (plain && !exact && hasDecimals)
            last = std::max(last, reach.finestDecimal);
        const double floatStep = std::isfinite(value) ? std::abs(value) * epsilonOf(Precision::Single) : 0;
        const double unit =
            std::min(powerOfTen(written.last), std::max(powerOfTen(last), maybeSingle_ ? floatStep : 0));
        return declaredSingle_ ? std::max(unit, floatStep) : unit;
    }

private:
    void add(double value, const Digits& written, Index group) {
        if (!isNumber(written))
            return;
        ++parts_;
        padded_ = padded_ || written.notation == Notation::Padded;
        anyPoint_ = anyPoint_ || written.notation != Notation::Whole;
        whole_ = whole_ && (written.notation == Notation::Whole ||
                            (written.notation == Notation::Point && written.last >= -1 && value == std::floor(value)));
        all_.add(value, written);
        if (!groups_.empty())
            groups_[group].add(value, written);
    }

    Index columns_;
    Reach all_;
    /// For each part of each column or page: R and Octave choose their digits apart, and so may a printf.
    std::vector<Reach> groups_;
    Index parts_ = 0;
    /// How many digits the values are good to whatever their length, or 0.
    int exactDigits_ = 0;
    bool padded_ = false;
    bool anyPoint_ = false;
    bool whole_ = true;
    bool declaredSingle_ = false;
    bool maybeSingle_ = false;
};

/// Long numbers that all end at one decimal, well before a double does, were rounded there before they were printed.
/// Gives the worth of that decimal, or 0.
double earlierRounding(const Cells& cells) {
    constexpr int fewestDecimals = 9; // Fewer may have been typed.
    constexpr double mostSteps = 1e13;
    const auto allParts = [&](auto holds) {
        return std::ranges::all_of(cells,
                                   [&](const Cell& c) { return holds(c.value.real()) && holds(c.value.imag()); });
    };
    for (int decimals = fewestDecimals - 1; decimals < 14 && cells.size() >= 4; ++decimals) {
        const double scale = powerOfTen(decimals);
        if (!allParts([&](double x) { return std::abs(x) * scale < mostSteps && std::round(x * scale) / scale == x; }))
            continue;
        const bool binaryFractions = allParts([&](double x) { return std::fmod(std::ldexp(x, decimals), 1) == 0; });
        return decimals < fewestDecimals || binaryFractions ? 0 : 1 / scale;
    }
    return 0;
}

} // namespace

Printing printingOf(const Block& block) {
    const Format format(block);
    ArrayBuilder<double> units(block.shape);
    double finest = std::numeric_limits<double>::infinity();
    Index column = 0;
    for (Index offset = 0; offset < units.size(); ++offset) {
        const Cell& cell = block.cells[offset];
        const double unit = std::max(format.unit(cell.value.real(), cell.re, 2 * column),
                                     format.unit(cell.value.imag(), cell.im, 2 * column + 1));
        units[offset] = cell.isMissing() ? std::numeric_limits<double>::quiet_NaN() : unit;
        finest = unit > 0 ? std::min(finest, unit) : finest;
        column = column + 1 == format.columns() ? 0 : column + 1;
    }
    // A cell that says nothing itself is as precise as the most precise one. If there is none, all are exact zeros.
    std::ranges::replace(units.values(), 0.0, std::isinf(finest) ? std::numeric_limits<double>::min() : finest);
    if (const double coarser = format.digits() >= 15 && !block.exact ? earlierRounding(block.cells) : 0; coarser > 0)
        for (double& unit : units.values())
            unit = std::max(unit, coarser);
    return {format.digits(), format.integers(), units.finish(), block.gaps};
}

} // namespace ffti::textio
