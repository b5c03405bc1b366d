#include "ui/session/verdict_words.h"

#include "core/experiment/assessment_text.h"
#include "core/support/text.h"

namespace ffti {

bool comparesOwnResult(const Experiment& experiment) {
    return std::holds_alternative<OwnResult>(experiment.a.source) ||
           std::holds_alternative<OwnResult>(experiment.b.source);
}

std::string headlineOf(const Comparison& comparison, const Diagnosis& diagnosis) {
    const Experiment& experiment = comparison.experiment;
    if (diagnosis.verdict != Verdict::Agree || comparesOwnResult(experiment))
        return diagnosis.headline;
    std::string text = fmt::format("The engines {} and {} agree: they differ by {}, and the tolerance is {}.",
                                   comparison.a.data.name, comparison.b.data.name,
                                   formatError(comparison.norms.relativeL2), formatError(comparison.tolerance));
    if (experiment.signal && std::holds_alternative<Dataset>(experiment.signal->source))
        text += " Your array is their input, and no result of yours was compared.";
    return text;
}

std::vector<std::string> measurementsOf(const Diagnosis& diagnosis) {
    if (diagnosis.verdict == Verdict::Agree)
        return {};
    // The headline is shown only where nothing explains the result.
    const bool isUnexplained = diagnosis.verdict == Verdict::Unexplained;
    std::string said = isUnexplained ? diagnosis.headline : "";
    std::vector<std::string> measurements;
    const auto add = [&](const std::string& message) {
        if (said.find(message) != std::string::npos)
            return;
        measurements.push_back(message);
        said += message;
    };
    for (const Observation& observation : diagnosis.observations)
        add(observation.message);
    if (isUnexplained && measurements.empty())
        add(diagnosis.errorSite.label);
    return measurements;
}

const char* probeLabel(const Diagnosis& diagnosis) {
    return diagnosis.nearest ? "To settle it" : "To break the tie";
}

std::string describeNearest(const Explanation& nearest) {
    return fmt::format("{}. {} {}", causesOf(nearest), nearest.summary, nearest.proof);
}

} // namespace ffti
