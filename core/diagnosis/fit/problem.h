#pragma once

#include "core/diagnosis/model/program.h"
#include "core/diagnosis/model/transformer.h"

namespace ffti::causes {

/// How far a right result may lie from a predicted one, apart from the observed values' own digits.
struct Allowance {
    double relative = 0;
    /// For each part: what the input's printed digits leave uncertain.
    double noise = 0;
    /// Of the whole prediction. Rounding errors follow this, not the size of each value. 0 if unknown.
    double rms = 0;

    Allowance after(std::span<const Step* const> steps) const;
    /// Values below this are as good as empty.
    double floor() const { return std::min(30 * relative, 0.05) * rms + noise; }
};

/// The trusted side of a case: its input and the result that was intended. Programs keep pointers into it.
class Problem {
public:
    /// Computes the reference result if the evidence lacks it.
    Problem(const Evidence& evidence, std::stop_token stop);
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;

    const Context& context() const { return context_; }
    const Transform& transform() const { return context_.intended; }
    const std::stop_token& stop() const { return stop_; }
    Transformer& transformer() { return transformer_; }

    /// In the output shape.
    const Array& expected() const { return expected_; }
    /// The user gave the input; otherwise it is worked out from the expected result.
    bool hasInput() const { return hasInput_; }
    /// Finds out what only a search needs to know.
    void prepareSearch(bool brokenEdges);
    /// Whether other transforms can be tried: not if cells of the only known side are missing.
    bool canRun() const { return hasInput_ || expectedIsWhole_; }
    const Parts& input();

    /// The share of the trusted side that its printed digits leave uncertain.
    double printedNoise() const { return printedNoise_; }
    /// Short numbers such as "0.5 0.25" were as likely typed as rounded.
    bool mayBeTyped() const { return printedNoise_ > 2e-3; }
    void takeAsTyped(bool typed) { typed_ = typed; }

    std::shared_ptr<const Run> run(const Program& program);
    Allowance allowance(const Transform& plan, const Run& run);

private:
    const std::shared_ptr<const Run>& intendedRun();

    Context context_;
    std::stop_token stop_;
    Transformer transformer_;
    Array given_;
    Array expected_;
    bool hasInput_;
    bool expectedIsWhole_ = true;
    double printedNoise_ = 0;
    bool typed_ = false;
    Parts input_;
    std::shared_ptr<const Run> intendedRun_;
};

/// The RMS of what the input's printed digits leave uncertain, for each part.
double inputUnit(const Dataset& input);

} // namespace ffti::causes
