#pragma once

#include "core/diagnosis/search/policy.h"
#include "core/diagnosis/search/proof.h"
#include "core/diagnosis/search/rank.h"

#include <set>

namespace ffti::causes {

/// Which chains may be named.
enum class Scope {
    All,
    /// Where printed digits might be all that is wrong, a fitted number would only fit those. So chains that fit none,
    /// or only a step that is finer than the input's digits.
    BesideDigits,
    /// Where rounding might be all that is wrong: losses of precision, and chains that leave far less error.
    BesideRounding,
};

/// A chain that is not proved.
struct Candidate {
    Trial trial;
    /// Why not, if it reproduces the result.
    std::optional<Proof> shortfall;
};

/// Counts the chains that a search tries, and keeps those worth telling.
class Findings {
public:
    Findings(const Trial& intended, Scope scope);

    /// Every chain that is held against the data must be counted, since each makes a lucky match likelier.
    void count(Index length, int rarity) { ++tried_[length][std::min(rarity, mostRarity)]; }
    void noteTried(const Cause& cause) { causesTried_.insert(&cause); }
    /// Weighs a trial that holds. Returns whether it counts for anything, proved or not.
    bool offer(const Trial& trial);
    /// A trial that doesn't hold may still be the nearest.
    void offerNear(const Trial& trial);
    /// Orders the proved chains. Call it once the search is over.
    void finish(bool limited);

    /// Once finished: the best chain, and those that tie with it.
    const std::vector<Trial>& proved() const { return proved_; }
    const std::optional<Rank>& best() const { return best_; }
    /// The most points that a chain may have and still be reported.
    int mostPoints() const;
    const std::optional<Candidate>& nearest() const { return nearest_; }
    /// A chain reproduces the result, on too little evidence.
    bool hasUnproved() const { return nearest_ && nearest_->shortfall; }
    bool wasTried(const Cause& cause) const { return causesTried_.contains(&cause); }
    /// Only the likelier chains were tried.
    bool limited() const { return limited_; }

private:
    static constexpr int mostRarity = 6;

    double triedAsSimpleAs(const Program& program) const;

    const Trial* intended_;
    Scope scope_;
    Index independentNumbers_;
    std::array<std::array<double, mostRarity + 1>, policy::longestChain + 1> tried_{};
    std::set<const Cause*> causesTried_;
    std::vector<Trial> proved_;
    /// Those that fit, on too plain a signal.
    std::vector<Trial> rivals_;
    std::optional<Rank> best_;
    std::optional<Candidate> nearest_;
    bool limited_ = false;
};

/// The sum of the links' rarities.
int rarityOf(const Links& links);

} // namespace ffti::causes
