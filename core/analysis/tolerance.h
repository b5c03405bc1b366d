#pragma once

#include "core/analysis/criteria.h"
#include "core/analysis/norms.h"
#include "core/array/transform.h"

// The one model of how far two results may lie apart and still agree.
namespace ffti {

/// The relative L2 error that FFTW typically makes in this transform.
double typicalRounding(const Transform& transform);

/// The relative L2 error that rounding may leave between two correct results of this transform.
double roundingTolerance(const Transform& transform);

/// The same for a result whose values have this RMS. Among denormals, rounding is absolute rather than relative.
double roundingTolerance(const Transform& transform, double resultRms);

/// The same for this very result, whose values have that RMS. A constant term passes through fewer roundings than the
/// rest, so where it dominates the tolerance is tighter, and it can't excuse errors in the other bins.
double roundingTolerance(const Transform& transform, const Array& result, double resultRms);

/// The most that rounding leaves in any correct algorithm, however careless: a direct sum with unreduced angles.
double carelessRounding(const Transform& transform);

/// How far a right result may lie from a predicted one, apart from the observed values' own digits.
struct Allowance {
    /// For the arithmetic, as relative L2.
    double relative = 0;
    /// For each number: what the trusted side's printed digits leave uncertain.
    double noise = 0;
    /// Of the whole prediction's numbers. Rounding errors follow this, not the size of each value. 0 if unknown.
    double rms = 0;
    /// Allowed in place of `relative` as far as printed digits hide it: the rounding of single precision, which a
    /// text doesn't tell from double.
    double hidden = 0;
    /// The user set `relative`, so it holds for the compared values even if they are few and small.
    bool stated = false;

    /// Values below this are as good as empty.
    double floor() const;
    /// How far one number may be off before it counts as wrong by itself.
    double ofOneNumber() const { return 4 * relative * rms + 2 * noise; }
};

/// Each is an RMS over the compared numbers.
struct Distances {
    double baseline = 0;
    double difference = 0;
    /// What is left of each difference once the observed number is granted its last printed digit.
    double beyondDigits = 0;
    /// What those last digits are worth.
    double digits = 0;
};

/// The errors are relative L2.
struct Judgement {
    double error = 0;
    /// The part of the error that the observed digits can't account for.
    double errorBeyondDigits = 0;
    double tolerance = 0;
    /// The share of the tolerance that comes from printed digits.
    double printedTolerance = 0;
    bool agrees = false;
    /// The digits would cover the difference, but it is too large to be called an agreement.
    bool digitsTooCoarse = false;
};

Judgement judge(const Distances& distances, const Allowance& allowance);

/// For two whole arrays that weren't printed. `norms` are those of the other array against `expected`.
Judgement judge(const ErrorNorms& norms, const Array& expected, const Transform& transform, const Criteria& criteria);

} // namespace ffti
