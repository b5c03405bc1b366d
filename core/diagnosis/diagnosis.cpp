#include "core/diagnosis/diagnosis.h"

#include "core/analysis/norms.h"
#include "core/analysis/tolerance.h"
#include "core/array/operations.h"
#include "core/engines/engine.h"
#include "core/support/text.h"

#include <limits>

namespace ffti {
namespace {

Array withMistakes(const Chain& chain, Array result, bool undoing) {
    for (const Mistake& mistake : chain)
        result = scaled(result, undoing ? 1 / mistake.parameters.at(0) : mistake.parameters.at(0));
    return result;
}

} // namespace

Diagnosis diagnose(const Evidence& evidence, const std::stop_token& stop) {
    const Transform& transform = evidence.transform;
    const Array expected = evidence.expected
                               ? evidence.expected->values
                               : engine(EngineId::Reference).run(transform, evidence.input->values, stop).values;
    const Array observed = observedOnBins(evidence).values;
    const ErrorNorms norms = measureError(observed, expected);
    Diagnosis result{.error = norms.relativeL2, .tolerance = roundingTolerance(transform), .compared = norms.compared};
    if (result.error <= result.tolerance) {
        result.verdict = Verdict::Agree;
        result.headline = "The results agree to rounding.";
        return result;
    }
    result.headline = fmt::format("The results differ by {}.", formatError(result.error));
    for (const auto& [mistake, title] : plantableMistakes(transform)) {
        const double error = measureError(observed, withMistakes({mistake}, expected, false)).relativeL2;
        if (error <= result.tolerance) {
            result.verdict = Verdict::Explained;
            result.explanations.push_back({{mistake}, error, title + ".", "Use the same normalisation on both sides."});
        }
    }
    return result;
}

Dataset observedOnBins(const Evidence& evidence) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const Array& values = evidence.observed.values;
    const Shape shape = evidence.transform.outputShape();
    return {resized(values.reshaped({values.size()}), {elementCount(shape)}, {nan, nan}).reshaped(shape),
            evidence.observed.name};
}

Undone undo(const Chain& chain, const Evidence& evidence) {
    return {{withMistakes(chain, observedOnBins(evidence).values, true), evidence.observed.name}};
}

std::vector<PlantableMistake> plantableMistakes(const Transform& transform) {
    const auto n = static_cast<double>(transform.length());
    return {{{"scale", "named", {1 / n}}, "Divided by N"}, {{"scale", "named", {n}}, "Multiplied by N"}};
}

Array plant(const Chain& chain, const Transform& transform, const Array& input, Engine& engine) {
    return withMistakes(chain, engine.run(transform, input).values, false);
}

} // namespace ffti
