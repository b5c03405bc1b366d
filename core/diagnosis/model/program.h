#pragma once

#include "core/diagnosis/model/cause.h"

namespace ffti::causes {

/// A mistake in its place in a chain.
struct Link {
    const Cause* cause = nullptr;
    Mistake mistake;
    std::shared_ptr<const Setting> setting;
    Effect effect;
    Rarity rarity = Rarity::Common;
    std::string title;
};
using LinkPointer = std::shared_ptr<const Link>;
using Links = std::vector<LinkPointer>;

/// Null if the offer doesn't apply.
LinkPointer makeLink(const Cause& cause, Offer offer, const std::shared_ptr<const Setting>& setting);
/// Every offer that applies here, by the place of its cause.
Links offeredLinks(const Setting& setting);

/// What a user's faulty program does: steps on the input, one transform, steps on the result.
/// Mistakes on the input side nest, the first outermost. Those on the output side follow in order.
class Program {
public:
    /// The program without mistakes. The context must outlive it.
    explicit Program(const Context& context);
    /// Throws an Error if a mistake is unknown or can't apply.
    Program(const Context& context, const Chain& chain);

    /// The link was made for next(its side). None on the input side may follow one on the output side.
    void append(LinkPointer link);
    /// With the offer added on its side. Gives nothing if it, or a mistake that follows it, can't apply, or if that
    /// side has its cause already.
    std::optional<Program> with(const Cause& cause, Offer offer) const;

    Setting next(BufferId side) const;
    const Links& links() const { return links_; }
    Index length() const { return std::ssize(links_); }
    Chain chain() const;
    Index fittedNumbers() const;
    /// It has no link but losses of precision, or none at all.
    bool onlyRounds() const;
    /// In any order and form.
    bool hasCausesOf(const Program& other) const;
    const Transform& plan() const { return plan_; }
    const Steps& inputSteps() const { return inputSteps_; }
    const Steps& outputSteps() const { return outputSteps_; }
    /// Null if the plan is run as it should be.
    const Kernel* kernel() const { return kernel_; }
    /// Nothing but steps on the result sets it apart from the other.
    bool runsLike(const Program& other) const;
    bool runsAsIntended() const { return runsLike(Program(*context_)); }
    /// Of the buffer at the end.
    Form form() const { return outputSteps_.empty() ? outputForm(plan_) : outputSteps_.back()->form; }

private:
    const Context* context_;
    Links links_;
    Transform plan_;
    const Kernel* kernel_ = nullptr;
    Steps inputSteps_;
    Steps outputSteps_;
};

} // namespace ffti::causes
