#include "ui/export/verdict_notes.h"

#include "core/experiment/assessment_text.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace ffti {

std::vector<VerdictNote> verdictNotes(const Assessment& assessment) {
    const Diagnosis& diagnosis = assessment.diagnosis;
    std::vector<VerdictNote> notes;
    const auto add = [&](const char* label, const std::string& text, bool alternative = false) {
        if (!text.empty())
            notes.push_back({label, QString::fromStdString(text).trimmed(), alternative});
    };
    add("Verdict", fmt::format("{}. {}{}", nameOf(diagnosis.verdict),
                               diagnosis.explanations.empty() ? diagnosis.headline + " " : "", assessment.blame));
    for (const Explanation& explanation : diagnosis.explanations) {
        const bool best = &explanation == &diagnosis.explanations.front();
        const char* otherwise = explanation.tied ? "Fits equally well" : "Also fits";
        add(best ? "Cause" : otherwise, fmt::format("{}. {}", causesOf(explanation), explanation.summary), !best);
        add("Proof",
            fmt::format("Allowing for it takes the error from {} to {}; the tolerance is {}.",
                        formatError(diagnosis.error), formatError(explanation.error), formatError(diagnosis.tolerance)),
            !best);
        add("Fix", explanation.fix, !best);
    }
    if (diagnosis.probe)
        add("To break the tie", diagnosis.probe->advice);
    if (diagnosis.verdict == Verdict::Unexplained) {
        if (diagnosis.headline.find(diagnosis.errorSite.label) == std::string::npos)
            add("Where", diagnosis.errorSite.label);
        add("Ruled out", fmt::format("{}", fmt::join(diagnosis.ruledOut, "; ")));
    }
    for (const Warning& warning : diagnosis.warnings)
        add("Warning", warning.message);
    return notes;
}

} // namespace ffti
