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

std::string describeNearest(const Explanation& nearest) {
    return fmt::format("{}, which still leaves an error of {}, and so is not the proven cause. {}", causesOf(nearest),
                       formatError(nearest.error), nearest.summary);
}

} // namespace ffti
