#pragma once

#include "core/analysis/tolerance.h"
#include "core/diagnosis/fit/trusted_digits.h"
#include "core/diagnosis/model/program.h"
#include "core/diagnosis/model/transformer.h"

namespace ffti::causes {

/// Whether an observed result gets the benefit of the doubt: that a short input was rounded rather than typed, and
/// that a printed result was computed in single precision.
enum class Doubt { Withheld, Given };

/// The trusted side of a case: its input and the result that was intended. Programs keep pointers into it.
class Problem {
public:
    /// Computes the reference result if the evidence lacks it.
    Problem(const Evidence& evidence, std::stop_token stop);
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;

    const Context& context() const { return context_; }
    const Transform& transform() const { return context_.intended; }
    const Criteria& criteria() const { return criteria_; }
    /// What one count of a declared fixed-point format is worth.
    double count() const { return count_; }
    const std::stop_token& stop() const { return stop_; }
    Transformer& transformer() { return transformer_; }

    /// In the output shape.
    const Array& expected() const { return expected_; }
    /// The user gave the input; otherwise it is worked out from the expected result.
    bool hasInput() const { return context_.hasInput; }
    /// Whether other transforms can be tried: not if cells of the only known side are missing.
    bool canRun() const { return hasInput() || expectedIsWhole_; }
    const Parts& input();
    /// Finds out what only a search needs to know. `brokenEdges` is of a C2R input that was given.
    void prepareSearch(bool brokenEdges);

    /// Null unless the trusted side was printed.
    const TrustedDigits* digits() const { return digits_ ? &*digits_ : nullptr; }
    bool mayBeTyped() const { return digits_ && digits_->mayBeTyped(); }

    const std::shared_ptr<const Run>& intendedRun();
    std::shared_ptr<const Run> run(const Program& program);
    Allowance allowance(const Transform& plan, const Run& run, Doubt doubt);

private:
    bool expectedMirrorsItself();

    Context context_;
    Criteria criteria_;
    std::stop_token stop_;
    Transformer transformer_;
    Array given_;
    Array expected_;
    bool expectedIsWhole_ = true;
    std::optional<TrustedDigits> digits_;
    /// The share of the trusted side that its printed digits leave uncertain.
    double printedNoise_ = 0;
    Parts input_;
    std::shared_ptr<const Run> intendedRun_;
    double intendedTolerance_ = 0;
    /// What a count of the observed values is worth, if they were declared to be fixed point.
    double count_ = 0;
};

/// The allowance for what the steps make of a result.
Allowance allowanceAfter(Allowance allowance, std::span<const Step* const> steps);

} // namespace ffti::causes
