#include "core/diagnosis/diagnosis.h"

#include "core/analysis/tolerance.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/report/error_site.h"
#include "core/diagnosis/report/explanations.h"
#include "core/diagnosis/report/warnings.h"
#include "core/diagnosis/search/search.h"
#include "core/support/text.h"

#include <cmath>
#include <deque>

namespace ffti {
namespace {

using namespace causes;

void add(std::vector<Warning>& warnings, std::optional<Warning> warning) {
    if (warning)
        warnings.push_back(std::move(*warning));
}

std::string gapPhrase(const Diagnosis& diagnosis, bool printed) {
    return fmt::format("differ by {}, and {} {}", formatError(diagnosis.error),
                       printed ? "rounding and the printed digits allow" : "rounding allows",
                       formatError(diagnosis.tolerance));
}

/// The common case, in one vectorised pass: a whole, binary result that agrees.
bool agreesOutright(Diagnosis& diagnosis, const Problem& problem, const Dataset& observed) {
    const Array& expected = problem.expected();
    if (observed.printing || problem.printedNoise() > 0 || observed.values.size() != expected.size() ||
        observed.values.isComplex() != expected.isComplex())
        return false;
    const ErrorNorms norms = measureError(observed.values, expected);
    const double tolerance = roundingTolerance(problem.transform(), norms.baselineRms);
    if (norms.nonFinite > 0 || norms.relativeL2 > tolerance)
        return false;
    diagnosis.verdict = Verdict::Agree;
    diagnosis.error = norms.relativeL2;
    diagnosis.tolerance = tolerance;
    diagnosis.compared = norms.compared;
    diagnosis.headline = fmt::format("These agree: they {}.", gapPhrase(diagnosis, false));
    add(diagnosis.warnings, outlierWarning(norms, expected, problem.transform()));
    if (norms.peak == 0)
        diagnosis.warnings.push_back(
            {"few-values", "Both results are all zeros, which almost any mistake would give too."});
    return true;
}

/// Gives the verdict on everything else.
class Examination {
public:
    Examination(const Evidence& evidence, Problem& problem, Diagnosis& diagnosis)
        : evidence_(evidence), problem_(problem), diagnosis_(diagnosis) {
        for (Dataset& placed : placementsOf(evidence.observed, evidence.transform))
            placements_.emplace_back(std::move(placed));
    }

    void run() {
        const Trial first = intendedTrial(placements_.front());
        if (const auto obstacle = obstacleTo(first)) {
            diagnosis_.warnings.push_back(*obstacle);
            if (first.fit().holdsPooled && !hasValuesWhereNoneBelong(first))
                return agree(first);
            measure(first);
            diagnosis_.headline = "These can't be compared. " + obstacle->message;
            return;
        }
        problem_.prepareSearch(std::ranges::count(diagnosis_.warnings, "non-hermitian", &Warning::id) > 0);
        // Taken as rounded, a typed input would let nearly anything agree.
        if (problem_.mayBeTyped()) {
            problem_.takeAsTyped(true);
            const Trial exact = intendedTrial(placements_.front());
            if (agrees(exact))
                return agree(exact);
            if (explain(exact))
                return;
            problem_.takeAsTyped(false);
        }
        if (agrees(first))
            return agree(first);
        for (std::size_t other = 1; other < placements_.size(); ++other)
            if (const Trial trial = intendedTrial(placements_[other]); agrees(trial))
                return agree(trial);
        if (explain(first))
            return;
        const Findings firstFindings = findings_;
        for (std::size_t other = 1; other < placements_.size(); ++other)
            if (explain(intendedTrial(placements_[other])))
                return;
        if (first.fit().holdsPooled)
            return agree(first);
        giveUp(first, firstFindings);
    }

private:
    Trial intendedTrial(const ObservedResult& observed) {
        return bestTrial(problem_, observed, Program(problem_.context()));
    }

    static bool agrees(const Trial& trial) { return trial.fit().holdsPooled && !trial.isOverlong(); }

    /// Numbers at the ends of the range make the result itself meaningless, so no mistake can be proved.
    std::optional<Warning> obstacleTo(const Trial& trial) const {
        const Array& expected = problem_.expected();
        const Fit& fit = trial.fit();
        const Index missing = evidence_.expected ? evidence_.expected->missingCount() : 0;
        const Index spoilt =
            fit.scored == trial.run()->result.size() ? 0 : measureError(expected, expected).nonFinite - missing;
        if (spoilt > 0)
            return Warning{"non-finite",
                           fmt::format("{} of the {} expected values are NaN or infinite. One such value in "
                                       "the input spoils its whole transform.",
                                       spoilt, expected.size())};
        if (fit.scored == 0)
            return Warning{"few-values", "No cell is known on both sides."};
        const bool single = problem_.transform().precision == Precision::Single;
        const double largest = single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
        const double smallest = single ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
        const std::string precision = nameOf(problem_.transform().precision);
        if (fit.nonFinite > 0 && fit.peak > largest / 4 * std::min(1.0, problem_.transform().scale()))
            return Warning{"overflow",
                           fmt::format("The result reaches {}, and overflows {} precision: scale the input down.",
                                       formatError(fit.peak), precision)};
        if (!fit.holdsPooled && trial.run()->rms > 0 && trial.run()->rms < smallest)
            return Warning{"underflow",
                           fmt::format("The result is about {}, where {} precision loses digits or flushes to "
                                       "zero: scale the input up.",
                                       formatError(trial.run()->rms), precision)};
        return std::nullopt;
    }

    bool hasValuesWhereNoneBelong(const Trial& trial) const {
        const ObservedResult& observed = trial.observed();
        const Index width = trial.program().form().width();
        for (Index number = 0; number < observed.knownCount(); ++number) {
            const Index part = observed.known(number);
            const Index cell = bufferPart(trial.reading(), part) / width;
            if (!std::isfinite(trial.predictionFor(part)) && cell < problem_.expected().size() &&
                !(evidence_.expected && evidence_.expected->isMissing(cell)) &&
                std::isfinite(std::abs(observed.dataset().values.at(part / observed.width()))))
                return true;
        }
        return false;
    }

    /// Returns how far apart they are, in words.
    std::string measure(const Trial& intended) {
        diagnosis_.error = intended.fit().error;
        diagnosis_.tolerance = intended.fit().tolerance;
        diagnosis_.compared = comparedCells(intended);
        return gapPhrase(diagnosis_, intended.fit().printedTolerance > 0);
    }

    void agree(const Trial& intended) {
        const bool reals = !intended.observed().isComplex() && intended.program().form().complex;
        diagnosis_.verdict = Verdict::Agree;
        diagnosis_.headline =
            fmt::format("These agree{}: they {}.",
                        !reals                                     ? ""
                        : intended.reading() == Reading::RealParts ? ", with the observed values as real parts"
                                                                   : ", with the observed values as (re, im) pairs",
                        measure(intended));
        add(diagnosis_.warnings, outlierWarning(intended));
        addEvidenceWarnings(diagnosis_.warnings, intended);
    }

    bool explain(const Trial& intended) {
        findings_ = search(intended);
        if (findings_.proved.empty())
            return false;
        const std::string gap = measure(intended);
        diagnosis_.verdict = Verdict::Explained;
        addExplanations(diagnosis_, findings_.proved, intended, evidence_.fixFor);
        const Index others = std::ranges::count(diagnosis_.explanations, true, &Explanation::tied) - 1;
        diagnosis_.headline =
            fmt::format("{}{}{}", intended.fit().holdsPooled ? "" : fmt::format("They {}. ", gap),
                        diagnosis_.explanations.front().summary,
                        others > 0 ? fmt::format(" {} {} as well.", counted(others, "other explanation"),
                                                 others == 1 ? "fits" : "fit")
                                   : "");
        addEvidenceWarnings(diagnosis_.warnings, findings_.proved.front());
        return true;
    }

    void giveUp(const Trial& intended, const Findings& findings) {
        diagnosis_.errorSite = errorSiteOf(intended);
        diagnosis_.headline = fmt::format("They {}, and no known mistake {}.", measure(intended),
                                          findings.unproved ? "can be proved from these values" : "explains it");
        const Program* suspect = findings.unproved ? &findings.unproved->program() : nullptr;
        for (const Cause& cause : allCauses())
            if (!findings.undecided.contains(&cause))
                diagnosis_.ruledOut.push_back(
                    fmt::format("{}: {}{}", cause.id, cause.title, findings.limited ? " (in its likelier forms)" : ""));
        if (suspect != nullptr) {
            diagnosis_.warnings.push_back(
                {"few-values", "There are too few values or digits to be sure, but this would fit: " +
                                   summaryOf(*suspect) + " Give more values, from a random input."});
        }
        if (findings.limited || !problem_.canRun())
            diagnosis_.warnings.push_back(
                {"search-limited",
                 problem_.canRun()
                     ? "At this size only the likelier chains of mistakes were tried. A smaller case gets the whole "
                       "search."
                     : "Cells of the expected result are missing, so only mistakes on the output side were tried."});
        if (intended.knownShare() == 1 && intended.impliedInput() != nullptr)
            diagnosis_.impliedInput = intended.impliedInput()->array();
    }

    const Evidence& evidence_;
    Problem& problem_;
    Diagnosis& diagnosis_;
    std::deque<ObservedResult> placements_;
    Findings findings_;
};

} // namespace

Diagnosis diagnose(const Evidence& evidence, const std::stop_token& stop) {
    throwIfStopped(stop);
    Problem problem(evidence, stop);
    Diagnosis diagnosis;
    if (problem.hasInput())
        add(diagnosis.warnings, hermitianWarning(evidence));
    if (!agreesOutright(diagnosis, problem, evidence.observed))
        Examination(evidence, problem, diagnosis).run();
    return diagnosis;
}

} // namespace ffti
