#include "ui/export/verdict_notes.h"

#include "core/experiment/assessment_text.h"
#include "ui/session/verdict_words.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

namespace ffti {

std::vector<VerdictNote> verdictNotes(const Comparison& comparison, const Assessment& assessment) {
    const Diagnosis& diagnosis = assessment.diagnosis;
    std::vector<VerdictNote> notes;
    const auto add = [&](const char* label, const std::string& text, bool secondary = false) {
        if (!text.empty())
            notes.push_back({label, QString::fromStdString(text).trimmed(), secondary});
    };
    add("Verdict",
        fmt::format("{}. {}{}", nameOf(diagnosis.verdict),
                    diagnosis.explanations.empty() ? headlineOf(comparison, diagnosis) + " " : "", assessment.blame));
    for (const Explanation& explanation : diagnosis.explanations) {
        const bool best = &explanation == &diagnosis.explanations.front();
        const char* otherwise = explanation.tied ? "Fits equally well" : "Also fits";
        add(best ? "Cause" : otherwise, fmt::format("{}. {}", causesOf(explanation), explanation.summary), !best);
        add("Proof", explanation.proof, !best);
        add("Fix", explanation.fix, !best);
    }
    for (const std::string& measurement : measurementsOf(diagnosis))
        add("Measured", measurement);
    if (diagnosis.nearest)
        add("Nearest, and not proved", describeNearest(*diagnosis.nearest));
    if (diagnosis.probe)
        add(probeLabel(diagnosis), diagnosis.probe->advice);
    for (const Warning& warning : diagnosis.warnings)
        add("Warning", warning.message);
    add("Ruled out", fmt::format("{}", fmt::join(diagnosis.ruledOut, "; ")), true);
    add("Tried, with no exact fit", fmt::format("{}", fmt::join(diagnosis.tried, "; ")), true);
    add("Not tried", fmt::format("{}", fmt::join(diagnosis.notTried, "; ")), true);
    return notes;
}

} // namespace ffti
