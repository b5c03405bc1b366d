#pragma once

#include "core/verify/inquiries.h"

#include <map>

namespace ffti {

/// Looks for causes at the sizes with wrong values, once for each, and holds those of one size against the others.
/// A mistake can pass for another at one size: where the factors of the length are coprime, a butterfly with the wrong
/// sign only reorders the values.
class CrossCheck {
public:
    /// The sizes have wrong values, and the most telling come first.
    CrossCheck(Examiner& examiner, std::vector<const SizeFinding*> sizes)
        : examiner_(examiner), sizes_(std::move(sizes)) {}

    /// From the result that the survey found wrong.
    const Diagnosis& searched(const SizeFinding& size);
    /// From an input of indices, or else from impulses. Noise must fail at that size.
    const Diagnosis& probed(const SizeFinding& size);

    /// The explained conclusion with a word on the other sizes, unless they speak against it.
    std::optional<Conclusion> confirmed(Conclusion conclusion);
    /// The first that wasn't confirmed, as an unexplained verdict.
    const std::optional<Conclusion>& doubted() const { return doubted_; }

private:
    enum class Testimony {
        Confirms,
        /// The cause doesn't fit there. The routine may have a second fault, or not be meant for that size.
        Denies,
        /// It fails there in a way that shows the fit to be chance.
        Refutes,
        /// The size is too small or too large for a miss to mean anything.
        Abstains,
    };
    Testimony testimonyOf(const SizeFinding& size, const Conclusion& conclusion);
    void doubt(const Conclusion& conclusion, const SizeFinding& witness);

    Examiner& examiner_;
    std::vector<const SizeFinding*> sizes_;
    std::map<const SizeFinding*, Diagnosis> searched_;
    std::map<const SizeFinding*, Diagnosis> probed_;
    std::optional<Conclusion> doubted_;
};

} // namespace ffti
