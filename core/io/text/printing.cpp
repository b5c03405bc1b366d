#include "core/io/text/printing.h"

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

/// What all the numbers of an array say about the format that printed them.
class Format {
public:
    explicit Format(const Block& block) : columns_(block.shape.size() > 1 ? block.shape.back() : 1) {
        const bool tall = std::ssize(block.cells) > columns_;
        groups_.resize(tall ? 2 * columns_ : 0);
        Index column = 0;
        for (const Cell& cell : block.cells) {
            add(cell.value.real(), cell.re, 2 * column);
            add(cell.value.imag(), cell.im, 2 * column + 1);
            column = column + 1 == columns_ ? 0 : column + 1;
        }
        shownDigits_ = digits_;
        // Rounding would leave other fractions than halves and quarters: these are short because they are exact.
        const bool shortAndExact = !padded_ && dyadic_ && anyPoint_ && numbers_ >= 4 && (!whole_ || digits_ <= 3);
        exact_ = block.exact || shortAndExact;
        if (exact_)
            digits_ = std::max(digits_, block.exact ? roundTripDigits : fewestDefaultDigits);
        // The shortest digits that identify a float are further from it than their number suggests.
        single_ = block.declaredType == "float32" || block.declaredType == "complex64" || (digits_ > 6 && digits_ < 10);
    }

    Index columns() const { return columns_; }
    int shownDigits() const { return std::max(1, shownDigits_); }
    bool integers() const { return whole_ && !exact_; }

    /// Zero if the part says nothing: it is absent, not finite, or a zero that no rounding gave.
    double unit(double value, const Digits& digits, Index group) const {
        if (!isNumber(digits))
            return 0;
        const bool plain = digits.notation != Notation::Scientific;
        if (value == 0 && (digits.notation == Notation::Whole || !plain || exact_))
            return integers() ? 1 : 0;
        const bool fixed = !groups_.empty() && groups_[group].isFixed();
        if (integers() || (!exact_ && (fixed || (padded_ && digits.notation != Notation::Whole))))
            return powerOfTen(digits.last);
        // It was cut either after so many digits or after so many decimals: allow for the coarser.
        int last = value == 0 ? finestDecimal_ : digits.last + digits.count - digits_;
        if (plain && !exact_)
            last = std::max(last, finestDecimal_);
        const double floatStep = single_ ? std::abs(value) * epsilonOf(Precision::Single) : 0;
        return std::min(powerOfTen(digits.last), std::max(powerOfTen(last), floatStep));
    }

private:
    /// One part of one column or page. R and Octave choose the decimals of each apart, and so may a printf.
    struct Group {
        int last = none;
        std::uint8_t numbers = 0;
        bool varies = false;
        bool anyLong = false;

        bool isFixed() const { return numbers > 1 && !varies && anyLong && last < 0; }
    };

    void add(double value, const Digits& digits, Index groupIndex) {
        if (!isNumber(digits))
            return;
        ++numbers_;
        digits_ = std::max<int>(digits_, digits.count);
        padded_ = padded_ || digits.notation == Notation::Padded;
        anyPoint_ = anyPoint_ || digits.notation != Notation::Whole;
        whole_ = whole_ && (digits.notation == Notation::Whole ||
                            (digits.notation == Notation::Point && digits.last >= -1 && value == std::floor(value)));
        dyadic_ = dyadic_ && digits.notation != Notation::Scientific && 16 * value == std::floor(16 * value);
        if (digits.notation != Notation::Scientific)
            finestDecimal_ = std::min<int>(finestDecimal_, digits.last);
        if (groups_.empty() || value == 0)
            return;
        Group& group = groups_[groupIndex];
        group.varies = group.varies || (group.numbers > 0 && group.last != digits.last);
        group.last = digits.last;
        group.numbers = group.numbers > 0 ? 2 : 1;
        group.anyLong = group.anyLong || digits.count >= 3;
    }

    Index columns_;
    std::vector<Group> groups_;
    Index numbers_ = 0;
    int digits_ = 0;
    int shownDigits_ = 0;
    int finestDecimal_ = none;
    bool padded_ = false;
    bool anyPoint_ = false;
    bool whole_ = true;
    bool dyadic_ = true;
    bool exact_ = false;
    bool single_ = false;
};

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
    // A cell that says nothing itself is as precise as the most precise one.
    std::ranges::replace(units.values(), 0.0, std::isinf(finest) ? powerOfTen(-fewestDefaultDigits) : finest);
    return {format.shownDigits(), format.integers(), units.finish(), block.gaps};
}

} // namespace ffti::textio
