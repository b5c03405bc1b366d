#include "core/experiment/assessment_text.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace ffti {

std::string causesOf(const Explanation& explanation) {
    std::string causes;
    for (const Mistake& mistake : explanation.chain)
        causes += (causes.empty() ? "" : " + ") + mistake.cause;
    return causes;
}

std::string proofOf(const Explanation& explanation, const Diagnosis& diagnosis) {
    return fmt::format("Allowing for it takes the error from {} to {}.", formatError(diagnosis.error),
                       formatError(explanation.error));
}

std::string assessmentText(const Assessment& assessment) {
    const Diagnosis& diagnosis = assessment.diagnosis;
    std::string text =
        fmt::format("Verdict: {} (error {}, tolerance {}, {} values compared)\n", nameOf(diagnosis.verdict),
                    formatError(diagnosis.error), formatError(diagnosis.tolerance), diagnosis.compared);
    if (!assessment.blame.empty())
        text += assessment.blame + "\n";
    if (diagnosis.explanations.empty())
        text += diagnosis.headline + "\n";
    for (const Explanation& explanation : diagnosis.explanations) {
        const bool first = &explanation == &diagnosis.explanations.front();
        text += fmt::format("\n{}: {}\n  {}\n  Proof: allowing for it takes the error from {} to {}.\n  Fix: {}\n",
                            first              ? "Cause"
                            : explanation.tied ? "Fits equally well"
                                               : "Also fits",
                            causesOf(explanation), explanation.summary, formatError(diagnosis.error),
                            formatError(explanation.error), explanation.fix);
    }
    if (diagnosis.probe)
        text += fmt::format("\nTo break the tie: {}\n", diagnosis.probe->advice);
    if (diagnosis.verdict == Verdict::Unexplained) {
        if (!diagnosis.errorSite.label.empty())
            text += fmt::format("Where: {}\n", diagnosis.errorSite.label);
        if (!diagnosis.ruledOut.empty())
            text += fmt::format("Ruled out: {}\n", fmt::join(diagnosis.ruledOut, "; "));
    }
    for (const Warning& warning : diagnosis.warnings)
        text += fmt::format("\nWarning ({}): {}\n", warning.id, warning.message);
    return text;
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
