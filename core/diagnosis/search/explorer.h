#pragma once

#include "core/diagnosis/search/chains.h"
#include "core/diagnosis/search/findings.h"
#include "core/diagnosis/search/screen.h"

namespace ffti::causes {

/// Holds chains against the observed result, and hands those that fit to the findings. A chain arises in three ways:
/// it is listed from the causes' offers; a cause amends one that nearly fits; or a cause infers its own parameters
/// from a short one that doesn't.
class Explorer {
public:
    using Filter = std::function<bool(const Program& program, int penalty)>;

    Explorer(const Trial& intended, Findings& findings);

    /// Lets the search go on for this much effort from now.
    void allowEffort(double effort) { limit_ = spent() + effort; }
    bool hasEffortLeft() const { return spent() < limit_; }
    /// What is still worth spending, given the best finding so far.
    double effortWorthSpending() const;

    /// Runs the program, and tries it alone and with the mistakes on the output side that may follow it.
    void tryProgram(const Program& program, int penalty);
    /// The same for each program with this many mistakes on the input side that the filter accepts.
    void tryPrograms(Index onInput, const Filter& wanted);
    /// Lets the causes infer from the intended trial what they can from a few of its values.
    void inferQuickly();
    /// Lets each cause infer from each chain of that length and at most that penalty.
    void infer(Index length, int mostPenalty);

private:
    double spent() const;
    /// Nothing more is inferred for a huge array once a simple enough chain is proved.
    bool hasEnough() const;
    bool isWorthListing(Index length) const;
    bool isWorthExtending(Index length) const;
    bool isHuge() const { return parts_ >= policy::onlyGatedFrom; }

    std::shared_ptr<const Run> runOf(const Program& program);
    Trial trialOf(Program program, const Links& tail, const std::shared_ptr<const Run>& run, Reading reading) const;
    /// The trial of a program that has one link more, if that can be run.
    std::optional<Trial> extended(const Trial& trial, Program program);
    /// The factor by which the prediction nearly matches a few values, if it does.
    std::optional<double> screened(const View& predicted, Reading reading, const Allowance& allowance, Index length);
    void inferFrom(const Trial& trial);
    std::vector<Program> inferredBy(const Cause& cause, Cause::Fitter fitter, const Trial& trial);
    void tryInferred(const Trial& trial, Program program);
    bool settle(Trial trial, double roughScale, std::size_t firstAmender = 0);
    bool offer(const Trial& trial);

    const Trial& intended_;
    Problem& problem_;
    Findings& findings_;
    const Screen screen_;
    const Index parts_;
    const Index earlierPlans_;
    Chains chains_;
    double spent_ = 0;
    double limit_ = 0;
};

} // namespace ffti::causes
