#include "core/diagnosis/report/verdict_writer.h"

#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/local_error.h"
#include "core/diagnosis/measure/location.h"
#include "core/diagnosis/measure/observations.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/report/explanations.h"
#include "core/diagnosis/report/probe.h"
#include "core/diagnosis/report/warnings.h"
#include "core/support/text.h"

namespace ffti::causes {
namespace {

std::string gapPhrase(const Judgement& judgement, const Criteria& criteria) {
    std::string allowing = criteria.tolerance ? "your tolerance" : "rounding";
    if (criteria.format && !criteria.tolerance)
        allowing += fmt::format(" in {}", nameOf(*criteria.format));
    allowing += judgement.printedTolerance > 0 ? " and the printed digits allow" : " allows";
    return fmt::format("differ by {}, and {} {}", formatError(judgement.error), allowing,
                       formatError(judgement.tolerance));
}

/// "These agree", or as much of that as is true.
std::string agreementPhrase(const Trial& intended) {
    const Index cells = intended.program().form().cells();
    const Index compared = comparedCells(intended);
    const bool realParts = lacksImaginaryParts(intended);
    if (compared < cells)
        return fmt::format("A part agrees, {}{} of the {} values", realParts ? "the real parts of " : "", compared,
                           cells);
    if (realParts)
        return "The real parts agree, and there are no imaginary parts to compare";
    const bool pairs =
        !intended.observed().isComplex() && intended.program().form().complex && intended.reading() == Reading::Parts;
    return pairs ? "These agree, with the observed values as (re, im) pairs" : "These agree";
}

} // namespace

std::string VerdictWriter::measure(const Trial& intended) {
    diagnosis_.error = intended.fit().error;
    diagnosis_.tolerance = intended.fit().tolerance;
    diagnosis_.compared = comparedCells(intended);
    if (const auto hidden = intended.fit().agrees ? hiddenError(intended) : std::nullopt) {
        diagnosis_.tolerance = std::min(diagnosis_.tolerance, diagnosis_.error);
        return fmt::format("differ by only {} in all, but {}", formatError(diagnosis_.error), *hidden);
    }
    // The norm would pass, but no rounding of the trusted side gives these values.
    if (intended.fit().agrees && !intended.holds()) {
        diagnosis_.tolerance = std::min(intended.allowance().relative, diagnosis_.error);
        return fmt::format("differ by {}, and not as rounding to the printed digits would make them",
                           formatError(diagnosis_.error));
    }
    return gapPhrase(intended.fit(), evidence_.criteria);
}

void VerdictWriter::agree(const Judgement& judgement, const ErrorNorms& norms, const Array& expected) {
    diagnosis_.verdict = Verdict::Agree;
    diagnosis_.error = judgement.error;
    diagnosis_.tolerance = judgement.tolerance;
    diagnosis_.compared = norms.compared;
    diagnosis_.headline = fmt::format("These agree: they {}.", gapPhrase(judgement, evidence_.criteria));
    if (judgement.error <= carelessRounding(evidence_.transform))
        diagnosis_.observations = {roundingObservation(judgement.error, evidence_.transform)};
    if (auto warning = outlierWarning(norms, expected, evidence_.transform))
        diagnosis_.warnings.push_back(std::move(*warning));
    else if (auto ofRow = quietRowWarning(evidence_.observed.values, expected, evidence_.transform))
        diagnosis_.warnings.push_back(std::move(*ofRow));
    if (norms.peak == 0)
        diagnosis_.warnings.push_back(
            {"few-values", "Both results are all zeros, which almost any mistake would give too."});
}

void VerdictWriter::agree(const Trial& intended) {
    diagnosis_.verdict = Verdict::Agree;
    diagnosis_.headline = fmt::format("{}: they {}.", agreementPhrase(intended), measure(intended));
    diagnosis_.observations = observationsOf(intended, contrastOfResult(intended, Detail::Coarse), false);
    addEvidenceWarnings(diagnosis_.warnings, intended);
    if (auto warning = outlierWarning(intended))
        diagnosis_.warnings.push_back(std::move(*warning));
    if (isWhole(intended) && !intended.isOverlong() && !hasIntendedShape(intended))
        diagnosis_.warnings.push_back(
            {"other-shape", fmt::format("The observed array is {}, not {}, and was compared as a flat list.",
                                        formatShape(intended.observed().dataset().values.shape()),
                                        formatShape(evidence_.transform.outputShape()))});
}

void VerdictWriter::explained(const Trial& intended, const std::vector<Trial>& proved) {
    const std::string gap = measure(intended);
    const Contrast contrast = contrastOfResult(intended, Detail::Coarse);
    diagnosis_.verdict = Verdict::Explained;
    diagnosis_.observations = observationsOf(intended, contrast, !contrast.sampled);
    addExplanations(diagnosis_, proved, intended, {"The cells that differ", {}, wrongCells(contrast)}, evidence_);

    diagnosis_.headline = intended.holds() ? "" : fmt::format("They {}. ", gap);
    diagnosis_.headline += diagnosis_.explanations.front().summary;
    if (const Index others = std::ssize(diagnosis_.explanations) - 1; others > 0)
        diagnosis_.headline +=
            fmt::format(" {} {} as well.", counted(others, "other explanation"), others == 1 ? "fits" : "fit");
    addEvidenceWarnings(diagnosis_.warnings, intended.holds() && !intended.isOverlong() ? intended : proved.front());
}

void VerdictWriter::addNearest(const Candidate& nearest, const Trial& intended) {
    Explanation explanation = describedChain(nearest.trial, intended, diagnosis_.errorSite);
    explanation.canUndo = false;
    explanation.proof =
        fmt::format("Allowing for it leaves an error of {}, which is still more than the tolerance of {}.",
                    formatError(nearest.trial.fit().error), formatError(nearest.trial.fit().tolerance));
    if (nearest.shortfall) {
        explanation.proof = nearest.shortfall == Proof::TooPlain
                                ? "It fits, but the signal is so plain that another mistake could look like it."
                                : "It fits, but on too few values or digits to rule out luck.";
        diagnosis_.warnings.push_back({"few-values", "A chain of mistakes fits, on too little evidence to be named."});
        diagnosis_.probe = probeTesting(nearest.trial);
    }
    diagnosis_.nearest = std::move(explanation);
}

void VerdictWriter::listCauses(const Trial& intended, const Findings& findings) {
    const Chain nearest = diagnosis_.nearest ? diagnosis_.nearest->chain : Chain();
    for (const Cause& cause : allCauses()) {
        const std::string name = fmt::format("{}: {}", cause.id, cause.title);
        const std::string reason = cause.excluded != nullptr ? cause.excluded(intended) : "";
        if (std::ranges::count(nearest, cause.id, &Mistake::cause) > 0)
            diagnosis_.tried.push_back(name + " (the nearest)");
        else if (!reason.empty())
            diagnosis_.ruledOut.push_back(fmt::format("{} ({})", name, reason));
        else if (findings.wasTried(cause))
            diagnosis_.tried.push_back(name);
        else
            diagnosis_.notTried.push_back(name);
    }
}

void VerdictWriter::unexplained(const Trial& intended, const Findings& findings) {
    const Contrast contrast = contrastOfResult(intended, Detail::Fine);
    diagnosis_.headline =
        fmt::format("They {}. No known mistake {}.", measure(intended),
                    findings.hasUnproved() ? "can be proved from these values" : "reproduces that exactly");
    diagnosis_.errorSite = errorSiteOf(contrast);
    diagnosis_.observations = observationsOf(intended, contrast, true);
    if (findings.nearest())
        addNearest(*findings.nearest(), intended);
    listCauses(intended, findings);
    if (auto warning = partialWarning(intended))
        diagnosis_.warnings.push_back(std::move(*warning));
    if (!intended.problem().canRun())
        diagnosis_.warnings.push_back(
            {"search-limited",
             "Cells of the expected result are missing, so only mistakes on the output side were tried."});
    else if (findings.limited())
        diagnosis_.warnings.push_back(
            {"search-limited",
             "At this size only the likelier chains of mistakes were tried. A smaller case gets the whole search."});
    if (intended.knownShare() == 1 && intended.impliedInput() != nullptr)
        diagnosis_.impliedInput = intended.impliedInput()->array();
}

void VerdictWriter::unexplained(const Trial& intended, const Warning& obstacle) {
    const std::string gap = measure(intended);
    const bool differ = intended.fit().error > intended.fit().tolerance && obstacle.id != "few-digits";
    diagnosis_.headline =
        fmt::format("{} {}", differ ? fmt::format("They {}.", gap) : "These can't be called equal.", obstacle.message);
    diagnosis_.warnings.push_back(obstacle);
    for (const Cause& cause : allCauses())
        diagnosis_.notTried.push_back(fmt::format("{}: {}", cause.id, cause.title));
}

} // namespace ffti::causes
