#include "core/diagnosis/report/explanations.h"

#include "core/diagnosis/report/probe.h"
#include "core/diagnosis/report/remedy.h"
#include "core/support/text.h"

namespace ffti::causes {
namespace {

std::string usualProof(const Trial& trial, const Trial& intended) {
    const Fit& before = intended.fit();
    if (intended.holds())
        return "It accounts for the values past the end of the intended result.";
    if (formatError(before.error) == formatError(trial.fit().error))
        return fmt::format("Allowing for it takes the error that the printed digits leave unexplained from {} to {}.",
                           formatError(before.errorBeyondDigits), formatError(trial.fit().errorBeyondDigits));
    const char* where = trial.fit().unaccounted > 0 ? " in the values that it predicts" : "";
    return fmt::format("Allowing for it takes the error from {} to {}{}.", formatError(before.error),
                       formatError(trial.fit().error), where);
}

} // namespace

Explanation describedChain(const Trial& trial, const Trial& intended, const Highlight& differing) {
    const Transform& transform = trial.problem().transform();
    Explanation explanation{.chain = trial.program().chain(), .error = trial.fit().error, .highlight = differing};
    const std::vector<Wording> wordings = wordingsOf(trial.program());
    for (const Wording& wording : wordings) {
        explanation.summary.append(explanation.summary.empty() ? "" : " ").append(wording.summary);
        Highlight own = wording.highlight;
        std::erase_if(own.outputCells,
                      [cells = elementCount(transform.outputShape())](Index cell) { return cell >= cells; });
        std::erase_if(own.inputCells,
                      [cells = elementCount(transform.inputShape())](Index cell) { return cell >= cells; });
        if (!own.outputCells.empty() || !own.inputCells.empty())
            explanation.highlight = std::move(own);
    }
    const bool hasOwnProof = !wordings.back().proof.empty() && (wordings.size() == 1 || intended.holds());
    explanation.proof = hasOwnProof ? wordings.back().proof : usualProof(trial, intended);
    explanation.canUndo = !intended.holds() || intended.isOverlong();
    if (std::ranges::all_of(trial.program().links(),
                            [](const LinkPointer& link) { return link->effect.describesOnly; }))
        explanation.canUndo = false;
    return explanation;
}

void addExplanations(Diagnosis& diagnosis, const std::vector<Trial>& proved, const Trial& intended,
                     const Highlight& differing, const Evidence& evidence) {
    const std::vector<const Trial*> shown = distinctTies(proved, diagnosis.probe);
    for (const Trial* trial : shown) {
        Explanation explanation = describedChain(*trial, intended, differing);
        Remedy remedy = remedyOf(*trial, wordingsOf(trial->program()));
        const bool asGiven = trial->observed().dataset().values == evidence.observed.values;
        if (!asGiven || evidence.observedWasRearranged)
            remedy.conversion.reset();
        Fix fix = fixOf(remedy, evidence.fixFor.empty() ? "generic" : evidence.fixFor);
        explanation.fix = std::move(fix.text);
        explanation.code = std::move(fix.code);
        explanation.convert = std::move(fix.convert);
        explanation.tied = shown.size() > 1;
        diagnosis.explanations.push_back(std::move(explanation));
    }
}

} // namespace ffti::causes
