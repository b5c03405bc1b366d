#include "core/diagnosis/search/rank.h"

#include "core/diagnosis/search/chain_traits.h"
#include "core/diagnosis/search/policy.h"

namespace ffti::causes {
namespace {

int pointsOfLink(const Link& link) {
    const Effect& effect = link.effect;
    const int base = effect.nature == Nature::Structure ? policy::pointsOfLink : policy::pointsOfUniformLink;
    const Index fitted = std::min(effect.fittedNumbers, policy::mostFittedNumbersCounted);
    return base + policy::pointsOfRarity * static_cast<int>(link.rarity) +
           policy::pointsOfFittedNumber * static_cast<int>(fitted);
}

} // namespace

int pointsOf(const Program& program) {
    int points = 0;
    for (const auto& link : program.links())
        points += pointsOfLink(*link);
    return points;
}

Rank::Rank(const Trial& trial)
    : overlong(trial.isOverlong()), dismissed(dismissedBy(trial)), points(pointsOf(trial.program())) {
    if (bufferMisfits(trial))
        points += policy::pointsOfMisfitBuffer;
}

bool Rank::tiesWith(const Rank& best) const {
    return overlong == best.overlong && dismissed == best.dismissed && points <= best.points + policy::pointsOfTie;
}

} // namespace ffti::causes
