#pragma once

#include "core/diagnosis/fit/fit.h"

namespace ffti::causes {

/// A program's result held against the observed one. It works out what is asked of it once.
class Trial {
public:
    /// The run is the program's own.
    Trial(Problem& problem, const ObservedResult& observed, Program program, std::shared_ptr<const Run> run,
          Reading reading, Doubt doubt);

    /// Another program against the same observed values, read in the same way. It is run if it has to be.
    Trial with(Program program) const;

    Problem& problem() const { return *problem_; }
    const ObservedResult& observed() const { return *observed_; }
    const Program& program() const { return program_; }
    const std::shared_ptr<const Run>& run() const { return run_; }
    Reading reading() const { return reading_; }
    Doubt doubt() const { return doubt_; }
    const Allowance& allowance() const { return allowance_; }

    /// The factor by which the prediction nearly matches, as far as a few values tell.
    double roughScale() const { return roughScale_; }
    void setRoughScale(double scale) { roughScale_ = scale; }

    /// The program's buffer at its end.
    View predicted() const;
    double predictionFor(Index observedPart) const {
        return causes::predictionFor(predicted(), reading_, observedPart);
    }
    /// The observed values in that buffer's parts. The others are NaN.
    View observedBuffer() const;

    const Fit& fit() const;
    /// The fit agrees, and where that draws on the trusted side's digits, rounding to them accounts for it.
    bool holds() const;
    /// The position of the value that is furthest off, in words. The fit has such a value.
    std::string worstCell() const;
    /// More was observed than the buffer could hold.
    bool isOverlong() const;

    /// What the plan was given.
    const Parts& givenInput() const;
    /// The same, less any part that it ignores.
    const Parts& planInput() const;
    /// The observed values traced back to the plan's result, NaN where unknown. Null if a step can't be undone.
    const Parts* observedResult() const;
    /// The share of those that are known.
    double knownShare() const;
    /// The input from which the plan gives the observed values, and its own where they are unknown. May be null.
    const Parts* impliedInput() const;

private:
    bool matchesTrustedDigits() const;

    Problem* problem_;
    const ObservedResult* observed_;
    Program program_;
    std::shared_ptr<const Run> run_;
    Reading reading_;
    Doubt doubt_;
    Allowance allowance_;
    double roughScale_ = 1;

    mutable std::shared_ptr<const Step> readingStep_;
    mutable Steps readingSteps_;
    mutable std::optional<Fit> fit_;
    mutable std::optional<bool> holds_;
    mutable std::optional<Parts> givenInput_;
    mutable std::optional<Parts> planInput_;
    mutable bool traced_ = false;
    mutable std::optional<Parts> observedResult_;
    mutable double knownShare_ = 0;
    mutable std::optional<Parts> impliedInput_;
};

View resultView(const Run& run, const Steps& steps);

/// The trial of the program under the reading that fits best.
Trial bestTrial(Problem& problem, const ObservedResult& observed, const Program& program, Doubt doubt);

} // namespace ffti::causes
