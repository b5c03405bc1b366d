#include "core/experiment/assessment_text.h"

#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {
namespace {

std::vector<std::string> idsOf(std::vector<std::string> causes) {
    for (std::string& cause : causes)
        cause.resize(cause.find(':'));
    return causes;
}

std::string causeList(std::string_view heading, const std::vector<std::string>& causes) {
    return causes.empty() ? "" : fmt::format("{}: {}\n", heading, fmt::join(causes, "; "));
}

} // namespace

std::string causesOf(const Explanation& explanation) {
    std::string causes;
    for (const Mistake& mistake : explanation.chain)
        causes += (causes.empty() ? "" : " + ") + mistake.cause;
    return causes;
}

std::string assessmentText(const Assessment& assessment) {
    const Diagnosis& diagnosis = assessment.diagnosis;
    std::string text = "Verdict: " + nameOf(diagnosis.verdict);
    // A routine that crashed gave nothing to measure.
    if (!std::isnan(diagnosis.error))
        text += fmt::format(" (error {}, tolerance {}, {} values compared)", formatError(diagnosis.error),
                            formatError(diagnosis.tolerance), diagnosis.compared);
    text += '\n';
    if (!assessment.blame.empty())
        text += assessment.blame + "\n";
    if (diagnosis.explanations.empty())
        text += diagnosis.headline + "\n";
    for (const Explanation& explanation : diagnosis.explanations) {
        const bool first = &explanation == &diagnosis.explanations.front();
        text += fmt::format("\n{}: {}\n  {}\n  Proof: {}\n  Fix: {}\n", first ? "Cause" : "Fits as well",
                            causesOf(explanation), explanation.summary, explanation.proof, explanation.fix);
    }
    if (diagnosis.verdict != Verdict::Agree && !diagnosis.observations.empty()) {
        text += "\nMeasured:\n";
        for (const Observation& observation : diagnosis.observations)
            text += fmt::format("  {}\n", observation.message);
    }
    if (const auto& nearest = diagnosis.nearest)
        text += fmt::format("\nNearest, and not proved: {}\n  {}\n  {}\n", causesOf(*nearest), nearest->summary,
                            nearest->proof);
    if (diagnosis.probe)
        text +=
            fmt::format("\n{}: {}\n", diagnosis.nearest ? "To settle it" : "To break the tie", diagnosis.probe->advice);
    if (diagnosis.verdict == Verdict::Unexplained)
        text += "\n" + causeList("Ruled out", diagnosis.ruledOut) +
                causeList("Tried, with no exact fit", idsOf(diagnosis.tried)) +
                causeList("Not tried", idsOf(diagnosis.notTried));
    for (const Warning& warning : diagnosis.warnings)
        text += fmt::format("\nWarning ({}): {}\n", warning.id, warning.message);
    return text;
}

std::string printedText(const std::string& printed) {
    if (printed.empty())
        return {};
    return fmt::format("\nYour code printed:\n{}{}", printed, printed.ends_with('\n') ? "" : "\n");
}

std::string captionOf(const Comparison& comparison) {
    const auto side = [&](SideId id) {
        return fmt::format("{}: {} [{}].", nameOf(id), comparison.side(id).data.name, comparison.side(id).detail);
    };
    const std::string error = comparison.norms.compared == 0 ? "No finite values to compare"
                                                             : fmt::format("Relative L2 error {}; tolerance {}",
                                                                           formatError(comparison.norms.relativeL2),
                                                                           formatError(comparison.tolerance));
    return fmt::format("{}{}. {} {} {}.", comparison.transform().describe(),
                       comparison.input ? "; input " + comparison.input->name : "", side(SideId::A), side(SideId::B),
                       error);
}

} // namespace ffti
