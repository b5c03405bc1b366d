#include "core/diagnosis/search/findings.h"

#include "core/diagnosis/search/luck.h"
#include "core/diagnosis/search/mimicry.h"

namespace ffti::causes {
namespace {

/// Orders explanations of equal rank: by their causes, then those that fill the observed buffer, then those with more
/// mistakes on the result, which can be converted.
auto precedenceOf(const Trial& trial) {
    std::vector<int> places;
    int onInput = 0;
    for (const auto& link : trial.program().links()) {
        places.push_back(link->cause->place);
        onInput += link->setting->onInput() ? 1 : 0;
    }
    std::ranges::sort(places);
    const bool fillsBuffer = trial.observed().extent(trial.reading()) == trial.program().form().parts();
    return std::tuple(Rank(trial), trial.program().fittedNumbers(), places, !fillsBuffer, onInput);
}

bool isFarCloser(const Trial& trial, const Trial& intended) {
    return policy::improvementOverRounding * trial.fit().error <= intended.fit().error;
}

bool isInScopeBesideRounding(const Trial& trial, const Trial& intended) {
    const Program& program = trial.program();
    // That is the verdict anyway, if nothing is found.
    if (program.links().back()->cause == &causeNamed("accuracy"))
        return false;
    if (program.onlyRounds())
        return program.fittedNumbers() == 0;
    if (!isFarCloser(trial, intended))
        return bitsOfFaintMatch(trial, intended) > 2 * policy::marginBits;
    if (program.fittedNumbers() == 0)
        return true;
    // Careless rounding of a large peak can pass for one wrong value, or for one factor.
    const Effect& effect = program.links().front()->effect;
    const bool isSpread = effect.kernel || effect.inputStep > 0;
    return program.length() == 1 && isSpread && trial.fit().informativeCells >= policy::fewestValuesOfRelation;
}

bool isInScopeBesideDigits(const Trial& trial, const Trial& intended) {
    const Program& program = trial.program();
    if (program.fittedNumbers() == 0)
        return true;
    const TrustedDigits* digits = trial.problem().digits();
    if (digits == nullptr || program.length() > 1 || !isFarCloser(trial, intended))
        return false;
    // A coarser step would also recover an input that lay on it before it was printed.
    const double step = program.links().front()->effect.inputStep;
    return step > 0 && step < 0.9 * digits->rmsUnit();
}

bool isInScope(const Trial& trial, const Trial& intended, Scope scope) {
    if (scope == Scope::BesideRounding)
        return isInScopeBesideRounding(trial, intended);
    return scope == Scope::All || isInScopeBesideDigits(trial, intended);
}

} // namespace

int rarityOf(const Links& links) {
    int sum = 0;
    for (const auto& link : links)
        sum += static_cast<int>(link->rarity);
    return sum;
}

Findings::Findings(const Trial& intended, Scope scope)
    : intended_(&intended), scope_(scope), independentNumbers_(independentNumbers(intended)) {}

double Findings::triedAsSimpleAs(const Program& program) const {
    const int rarity = std::min(rarityOf(program.links()), mostRarity);
    double sum = 0;
    for (Index length = 0; length <= program.length(); ++length)
        for (int each = 0; each <= rarity; ++each)
            sum += tried_[length][each];
    return sum;
}

int Findings::mostPoints() const {
    if (!best_ || !best_->accountsForAll())
        return std::numeric_limits<int>::max();
    return best_->points + policy::pointsOfTie;
}

bool Findings::offer(const Trial& trial) {
    if (!isInScope(trial, *intended_, scope_))
        return false;
    const Proof proof = weigh(trial, *intended_, {triedAsSimpleAs(trial.program()), independentNumbers_});
    if (proof == Proof::Idle)
        return false;
    const Rank rank(trial);
    if (proof != Proof::Proved) {
        if (!hasUnproved() || rank < Rank(nearest_->trial))
            nearest_ = {trial, proof};
        if (proof == Proof::TooPlain && rivals_.size() < policy::mostFindings && rank.points <= mostPoints())
            rivals_.push_back(trial);
        return true;
    }
    const bool isBest = !best_ || rank < *best_;
    if (isBest)
        best_ = rank;
    if (isBest || (rank.tiesWith(*best_) && proved_.size() < policy::mostFindings))
        proved_.push_back(trial);
    return true;
}

void Findings::offerNear(const Trial& trial) {
    if (best_ || hasUnproved() || trial.program().length() == 0)
        return;
    const Fit& fit = trial.fit();
    const double largestError = policy::largestNearError * std::min(1.0, intended_->fit().error);
    const Index fewestValues = 2 * (policy::fewestValuesOfPart + trial.program().fittedNumbers());
    if (!(fit.error < largestError) || fit.nonFinite > 0 || fit.unaccounted > 0 || fit.informativeCells < fewestValues)
        return;
    if (nearest_) {
        const double nearestError = nearest_->trial.fit().error;
        const bool simpler = Rank(trial) < Rank(nearest_->trial);
        if (fit.error > (simpler ? nearestError * policy::nearerBy : nearestError / policy::nearerBy))
            return;
    }
    nearest_ = {trial, std::nullopt};
}

void Findings::finish(bool limited) {
    limited_ = limited;
    std::erase_if(proved_, [&](const Trial& trial) { return !Rank(trial).tiesWith(*best_); });
    std::ranges::stable_sort(proved_, {}, precedenceOf);
    // The signal can't tell these from the one that is named, so they mustn't be kept back.
    std::ranges::stable_sort(rivals_, {}, precedenceOf);
    for (const Trial& rival : rivals_)
        if (best_ && Rank(rival).tiesWith(*best_))
            proved_.push_back(rival);
}

} // namespace ffti::causes
