#include "core/diagnosis/diagnosis.h"

#include "core/diagnosis/agreement.h"
#include "core/diagnosis/report/verdict_writer.h"
#include "core/diagnosis/report/warnings.h"
#include "core/diagnosis/search/search.h"
#include "core/support/memory.h"
#include "core/support/text.h"

namespace ffti {
namespace {

using namespace causes;

/// The common case, in one vectorised pass: a whole, binary result that agrees.
bool agreesOutright(const Evidence& evidence, const Problem& problem, VerdictWriter& writer) {
    const Array& expected = problem.expected();
    const Array& observed = evidence.observed.values;
    const bool sameShape = squeezed(observed.shape()) == squeezed(expected.shape());
    if (evidence.observed.printing || problem.digits() != nullptr || evidence.criteria.format)
        return false;
    if (!sameShape || observed.isComplex() != expected.isComplex())
        return false;
    const ErrorNorms norms = measureError(observed, expected);
    const Judgement judgement = judge(norms, expected, problem.transform(), evidence.criteria);
    if (!judgement.agrees || norms.nonFinite > 0)
        return false;
    writer.agree(judgement, norms, expected);
    return true;
}

/// The trial with the cause `accuracy` added, if its error looks like rounding.
std::optional<Trial> asRoundingError(const Trial& intended) {
    const Cause& accuracy = causeNamed("accuracy");
    if (intended.holds() || intended.isOverlong())
        return std::nullopt;
    for (Offer& offer : accuracy.amend(intended))
        if (Trial trial = intended.with(intended.program().with(accuracy, std::move(offer)).value()); trial.holds())
            return trial;
    return std::nullopt;
}

/// The same where the trusted side's digits allow for the whole error, and the arithmetic's rounding only takes a few
/// values just past their last digit. Such an error says nothing of the arithmetic.
std::optional<Trial> asRoundingWithinDigits(const Trial& intended) {
    const TrustedDigits* digits = intended.problem().digits();
    if (digits == nullptr || digits->hasTypedDecimals() || !intended.fit().agrees)
        return std::nullopt;
    return asRoundingError(intended);
}

/// Decides the verdict on everything else. Each step is taken only if those before it came to nothing.
class Examination {
public:
    Examination(const Evidence& evidence, Problem& problem, VerdictWriter& writer)
        : evidence_(evidence), problem_(problem), writer_(writer), readings_(problem, evidence.observed) {}

    const Trial& likeliest() { return readings_.trials(Doubt::Given).front(); }

    void run() {
        if (const Trial* right = readings_.agreeing(Doubt::Withheld))
            return agree(*right);
        // Where it takes the benefit of the doubt to agree, an exact explanation is the better answer.
        if (const Trial* plausible = readings_.agreeing(Doubt::Given)) {
            if (!explain(Doubt::Withheld, Scope::BesideDigits))
                agree(*plausible);
            return;
        }
        // Likewise for an error that is small enough to be rounding.
        const auto withinDigits = asRoundingWithinDigits(likeliest());
        const Doubt firstDoubt = problem_.mayBeTyped() ? Doubt::Withheld : Doubt::Given;
        for (const Doubt doubt : {firstDoubt, Doubt::Given}) {
            const Trial& intended = readings_.trials(doubt).front();
            if (const auto rounded = asRoundingError(intended)) {
                if (explain(doubt, Scope::BesideRounding))
                    return;
                return withinDigits ? agree(*withinDigits) : writer_.explained(intended, {*rounded});
            }
        }
        if (explain(firstDoubt, Scope::All))
            return;
        if (firstDoubt == Doubt::Withheld && explain(Doubt::Given, Scope::All))
            return;
        giveUp(readings_.trials(firstDoubt).front());
    }

    void agree(const Trial& intended) {
        const auto incomplete = evidence_.criteria.strict ? incompletenessOf(intended) : std::nullopt;
        if (incomplete)
            writer_.explained(intended, {*incomplete});
        else
            writer_.agree(intended);
    }

private:
    bool explain(Doubt doubt, Scope scope) {
        for (const Trial& intended : readings_.trials(doubt)) {
            Findings findings = search(intended, scope);
            if (!findings.proved().empty()) {
                if (doubt == Doubt::Withheld && scope == Scope::All && explainMoreSimply(findings.proved().front()))
                    return true;
                writer_.explained(intended, findings.proved());
                return true;
            }
            if (!findings_ || (findings.hasUnproved() && !findings_->hasUnproved()))
                findings_ = std::move(findings);
        }
        return false;
    }

    /// A chain for an input that was taken as typed may only be making up for that input's rounding. If a simpler one
    /// holds once the digits are doubted, that is all that can be said.
    bool explainMoreSimply(const Trial& found) {
        if (!problem_.mayBeTyped() || pointsOf(found.program()) <= policy::pointsOfLink + policy::pointsOfTie)
            return false;
        // An exact fit of many digits is no accident of rounding.
        if (found.fit().errorBeyondDigits == found.fit().error &&
            found.fit().error <= roundingTolerance(problem_.transform()))
            return false;
        const Trial& intended = likeliest();
        const Findings findings = search(intended, Scope::All);
        if (findings.proved().empty() || pointsOf(findings.proved().front().program()) >= pointsOf(found.program()))
            return false;
        writer_.explained(intended, findings.proved());
        return true;
    }

    void giveUp(const Trial& intended) {
        const bool onlyOverlong = likeliest().holds();
        if (onlyOverlong && !evidence_.criteria.strict)
            return writer_.agree(likeliest());
        if (onlyOverlong)
            return writer_.unexplained(
                likeliest(),
                Warning{"extra-values", fmt::format("The result has {} values, and {} were observed.",
                                                    problem_.expected().size(), evidence_.observed.values.size())});
        if (const auto faint = faintSignalWarning(intended))
            return writer_.unexplained(intended, *faint);
        if (intended.fit().digitsTooCoarse)
            return writer_.unexplained(
                intended,
                Warning{"few-digits", fmt::format("They differ by {}, and the digits are too coarse to tell whether "
                                                  "that is only rounding. Print more digits, or save a file.",
                                                  formatError(intended.fit().error))});
        writer_.unexplained(intended, *findings_);
    }

    const Evidence& evidence_;
    Problem& problem_;
    VerdictWriter& writer_;
    Readings readings_;
    /// Of the searches that came to nothing, the one with most to say.
    std::optional<Findings> findings_;
};

} // namespace

Diagnosis diagnose(const Evidence& evidence, const std::stop_token& stop) {
    throwIfStopped(stop);
    Problem problem(evidence, stop);
    Diagnosis diagnosis;
    const auto brokenEdges = problem.hasInput() ? hermitianWarning(evidence) : std::nullopt;
    if (brokenEdges)
        diagnosis.warnings.push_back(*brokenEdges);
    VerdictWriter writer(evidence, diagnosis);
    if (agreesOutright(evidence, problem, writer))
        return diagnosis;

    Examination examination(evidence, problem, writer);
    const Trial& intended = examination.likeliest();
    if (const auto obstacle = rangeWarning(intended, evidence)) {
        if (!intended.holds() || hasValuesWhereNoneBelong(intended, evidence)) {
            writer.unexplained(intended, *obstacle);
            return diagnosis;
        }
        diagnosis.warnings.push_back(*obstacle);
        examination.agree(intended);
        return diagnosis;
    }

    // The comparison is made. If the search for a cause doesn't fit in memory, that much still stands.
    const Diagnosis compared = diagnosis;
    const auto withoutSearch = [&] {
        diagnosis = compared;
        if (intended.holds() && !intended.isOverlong())
            return examination.agree(intended);
        writer.unexplained(intended, Warning{"search-limited",
                                             "There wasn't enough memory to look for the cause. Try a smaller case."});
    };
    try {
        problem.prepareSearch(brokenEdges.has_value());
        examination.run();
    } catch (const OutOfMemory&) {
        withoutSearch();
    } catch (const std::bad_alloc&) {
        withoutSearch();
    }
    return diagnosis;
}

} // namespace ffti
