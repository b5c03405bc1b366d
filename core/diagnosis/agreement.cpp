#include "core/diagnosis/agreement.h"

#include "core/diagnosis/fit/completeness.h"

#include <cmath>

namespace ffti {
namespace causes {

Readings::Readings(Problem& problem, const Dataset& observed)
    : problem_(problem), placements_(placementsOf(observed, problem.transform())) {}

const std::deque<Trial>& Readings::trials(Doubt doubt) {
    // Without printed digits there is no doubt to give.
    const bool printed = placements_.front().isPrinted() || problem_.digits() != nullptr;
    if (!printed)
        doubt = Doubt::Withheld;
    auto& trials = trials_.at(static_cast<std::size_t>(doubt));
    while (trials.size() < placements_.size())
        trials.push_back(bestTrial(problem_, placements_[trials.size()], Program(problem_.context()), doubt));
    return trials;
}

const Trial* Readings::agreeing(Doubt doubt) {
    for (const Trial& trial : trials(doubt))
        if (trial.holds() && !trial.isOverlong())
            return &trial;
    return nullptr;
}

bool hasValuesWhereNoneBelong(const Trial& intended, const Evidence& evidence) {
    const ObservedResult& observed = intended.observed();
    const Form form = intended.program().form();
    for (Index number = 0; number < observed.knownCount(); ++number) {
        const Index part = observed.known(number);
        const Index cell = bufferPart(intended.reading(), part) / form.width();
        if (std::isfinite(intended.predictionFor(part)) || cell >= form.cells())
            continue;
        if (evidence.expected && evidence.expected->isMissing(cell))
            continue;
        if (std::isfinite(std::abs(observed.dataset().values.at(part / observed.width()))))
            return true;
    }
    return false;
}

std::optional<Trial> incompletenessOf(const Trial& intended) {
    const Transform& transform = intended.problem().transform();
    const Shape& observedShape = intended.observed().dataset().values.shape();
    const Index compared = comparedCells(intended);
    const bool whole = isWhole(intended) && intended.problem().canRun();
    const bool unbroken = intended.observed().knownCount() == intended.observed().parts().size();
    const bool halved = transform.kind == Kind::C2C && compared == elementCount(transform.halfShape()) &&
                        axesIn(longAxes(transform.shape)).size() == 1;
    Chain chain;
    if (!whole && unbroken && halved && compared < elementCount(transform.shape))
        chain.push_back({"half-spectrum", "output-half", parametersOf(transform.halvedAxis())});
    if (lacksImaginaryParts(intended))
        chain.push_back({"complex-layout", "output-real", {}});
    if (!whole)
        chain.push_back({"truncated", "output-values", parametersOf(compared)});
    else if (!chain.empty())
        chain.push_back({"truncated", "output-parts", {}});
    else if (!hasIntendedShape(intended))
        chain.push_back({"shape", "output-reshaped", asParameters(observedShape)});
    if (chain.empty())
        return std::nullopt;
    return intended.with(Program(intended.problem().context(), chain));
}

} // namespace causes

Judgement agreementOf(const Evidence& evidence, const ErrorNorms& norms) {
    using namespace causes;
    const bool printedInput = evidence.input && evidence.input->printing;
    const bool printed = evidence.observed.printing || evidence.expected->printing || printedInput;
    if ((!printed && !evidence.criteria.format) || norms.compared == 0)
        return judge(norms, evidence.expected->values, evidence.transform, evidence.criteria);
    Problem problem(evidence, {});
    Readings readings(problem, evidence.observed);
    const Trial& trial = readings.trials(Doubt::Given).front();
    Judgement judgement = trial.fit();
    judgement.agrees = trial.holds() && !hasValuesWhereNoneBelong(trial, evidence);
    if (!judgement.agrees && problem.mayBeTyped())
        judgement.tolerance = readings.trials(Doubt::Withheld).front().fit().tolerance;
    return judgement;
}

HermitianCheck checkHermitian(const Dataset& input, const Transform& transform) {
    return checkHermitian(input.values, transform, causes::inputUnit(input));
}

} // namespace ffti
