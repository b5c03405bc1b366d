#pragma once

#include "core/diagnosis/model/cause.h"

namespace ffti::causes {

/// How observed values line up with a buffer. None of these counts as a mistake.
enum class Reading {
    Parts,         ///< Part for part, so real values are taken as (re, im) pairs of a complex buffer.
    RealParts,     ///< Real values, as the real parts of a complex buffer.
    ZeroImaginary, ///< Complex values with no imaginary part, for a real buffer.
};

/// The part of the buffer that an observed part shows, or Source::constant if it should be 0.
constexpr Index bufferPart(Reading reading, Index part) {
    if (reading == Reading::ZeroImaginary)
        return part % 2 == 0 ? part / 2 : Source::constant;
    return reading == Reading::RealParts ? 2 * part : part;
}

/// The user's result as a flat buffer.
class ObservedResult {
public:
    /// Any gaps have been filled.
    explicit ObservedResult(Dataset dataset);

    const Dataset& dataset() const { return dataset_; }
    const Parts& parts() const { return parts_; }
    bool isComplex() const { return shift_ == 1; }
    Index width() const { return Index{1} << shift_; }
    bool isPrinted() const { return !units_.empty(); }
    /// What a unit of the last printed digit is worth; 0 if it wasn't printed.
    double unit(Index part) const { return units_.empty() ? 0 : units_[part >> shift_]; }
    double rmsUnit() const { return rmsUnit_; }

    /// The parts that aren't missing, in order.
    Index knownCount() const { return hasMissing_ ? std::ssize(known_) : parts_.size(); }
    Index known(Index number) const { return hasMissing_ ? known_[number] : number; }

    /// Where a closing run of zeros, NaN or a fill pattern starts, in parts. Without one, the end.
    Index fillStart() const { return fillStart_; }

    /// The likelier first.
    std::span<const Reading> readings(const Form& form) const;
    /// How many parts of the buffer the observed values span.
    Index extent(Reading reading) const;
    /// The step from the observed parts to the parts of the buffer that they show.
    Step asBuffer(Reading reading) const;

private:
    Index findFill() const;

    Dataset dataset_;
    Parts parts_;
    int shift_;
    std::vector<double> units_;
    double rmsUnit_ = 0;
    std::vector<Index> known_;
    bool hasMissing_ = false;
    Index fillStart_ = 0;
};

/// The ways to lay the observed values out flat, the likeliest first. There are several if an ellipsis hid the size.
std::vector<ObservedResult> placementsOf(const Dataset& observed, const Transform& transform);

} // namespace ffti::causes
