#include "core/diagnosis/search/proof.h"

#include "core/diagnosis/search/luck.h"
#include "core/diagnosis/search/mimicry.h"
#include "core/diagnosis/search/need.h"
#include "core/diagnosis/search/policy.h"

namespace ffti::causes {

Proof weigh(const Trial& trial, const Trial& intended, const Rivals& rivals) {
    const Links& links = trial.program().links();
    if (links.size() == 1 && links[0]->effect.selfEvident)
        return Proof::Proved;
    if (bitsOfFaintMatch(trial, intended) > bitsSearched(trial.program(), rivals.chainsTried) + policy::marginBits)
        return Proof::Proved;
    if (!isNeeded(trial, intended))
        return Proof::Idle;
    if (couldBeLuck(trial, intended, rivals.chainsTried))
        return Proof::TooFewValues;
    if (couldMimic(trial, rivals.independentNumbers))
        return Proof::TooPlain;
    return Proof::Proved;
}

} // namespace ffti::causes
