#pragma once

#include "core/diagnosis/fit/observed_result.h"

namespace ffti::causes {

/// What the printed digits of the trusted side, an input or an expected result, leave open.
class TrustedDigits {
public:
    enum class Role { Input, Result };

    /// The dataset was read from text.
    TrustedDigits(const Dataset& printed, Role role);

    /// The RMS of what each number's last digit is worth. Numbers that are exact count as 0.
    double rmsUnit() const { return rmsUnit_; }
    /// Short numbers such as "0.3 0.25" were as likely typed as rounded.
    bool mayBeTyped() const { return mayBeTyped_; }
    /// They have one or two decimals.
    bool hasTypedDecimals() const;

    /// What the observed result says of the trusted values.
    struct Implied {
        View values;
        /// The RMS by which they may be off.
        double slack = 0;
        /// The share of the result that is exactly what the printed values give.
        double unmovedBins = 0;
        bool isFromText = true;
    };
    /// Whether the implied values would have been printed as these were. `shown` are these, in the same form.
    bool couldShow(const Implied& implied, const View& shown, const Form& form) const;

private:
    bool hasTypedDigits() const;
    double bitsAgainstRounding(const View& implied, const View& shown, const Form& form, double slack) const;
    bool haveEnoughMoved(const Implied& implied, const View& shown, const Form& form) const;

    /// For each cell.
    std::vector<double> units_;
    double rmsUnit_ = 0;
    double finestUnit_ = 0;
    /// The most significant digits that any number has.
    int digits_ = 0;
    /// The most that printing moves a number, in units.
    double reach_ = 0.5;
    bool isReal_ = true;
    bool mayBeTyped_ = false;
};

/// The RMS of what an input's printed digits leave uncertain, for each number. 0 if it wasn't printed.
double inputUnit(const Dataset& input);

} // namespace ffti::causes
