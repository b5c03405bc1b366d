#include "core/verify/inquiries.h"

#include "core/support/text.h"

#include <fmt/ranges.h>

// A routine that takes raw bytes can't tell us that it was given the wrong type, and fails in ways that mislead.
namespace ffti {
namespace {

bool takesRawFloats(Examiner& examiner) {
    const EngineSpec& spec = examiner.request().routine;
    if (spec.options.format || spec.options.layout != Layout::Natural)
        return false;
    return examiner.routine().usesOurBuffers() || spec.target.find("{in}") != std::string::npos;
}

/// The first failing size with enough values that a wrong type can't come out right by chance, or else the largest.
const SizeFinding& sizeToRedeclare(const std::vector<SizeFinding>& sizes, const SizeFinding& smallest) {
    constexpr Index enoughCells = 16;
    const SizeFinding* chosen = &smallest;
    for (const SizeFinding& size : sizes)
        if (size.fails() && !size.timedOut && elementCount(chosen->transform.shape) < enoughCells)
            chosen = &size;
    return *chosen;
}

Transform redeclared(Transform transform, Kind kind, Precision precision) {
    if (kind != transform.kind)
        transform.direction = transform.isInverse() && kind == Kind::C2C ? Direction::Inverse : Direction::Forward;
    transform.kind = kind;
    transform.precision = precision;
    return transform;
}

/// Its attempt with noise, if that is right.
std::optional<Attempt> rightAttemptAs(const VerifyRequest& request, const Progress& progress,
                                      const Transform& transform) {
    // What it does in a guessed form must not turn up among the warnings.
    Examiner guesser(request, progress);
    try {
        const Graded attempt = guesser.attempt(guesser.caseOf(transform, Examiner::noise(transform)));
        return attempt.grade == Grade::Right ? std::optional<Attempt>(attempt) : std::nullopt;
    } catch (const RoutineFailure&) {
        return std::nullopt;
    }
}

Conclusion concludeDeclaration(const Examiner& examiner, const SizeFinding& size, const Attempt& right) {
    const Transform& asked = size.transform;
    const Transform& found = right.testCase.transform;
    std::vector<std::string> options;
    if (found.kind != asked.kind)
        options.push_back("--kind " + nameOf(found.kind));
    if (found.precision != asked.precision)
        options.push_back("--precision " + nameOf(found.precision));
    Diagnosis diagnosis =
        explainedBy(size.shown, "element-type",
                    fmt::format("{} takes other types than it was given. It was called as {}, and is right as {}.",
                                examiner.title(), asked.describe(), found.describe()),
                    fmt::format("Called that way, its error on noise is {}.", formatError(right.error)),
                    fmt::format("If that is what it is meant to be, verify it with {}.", fmt::join(options, " ")));
    diagnosis.explanations.front().error = right.error;
    return {size.shown, std::move(diagnosis)};
}

} // namespace

std::optional<Conclusion> inquireIntoDeclaration(Examiner& examiner, const std::vector<SizeFinding>& sizes,
                                                 const SizeFinding& smallest) {
    const SizeFinding& size = sizeToRedeclare(sizes, smallest);
    const bool passedNoise = size.first.error <= size.first.tolerance;
    if (!takesRawFloats(examiner) || size.timedOut || passedNoise || size.transform.length() == 1)
        return std::nullopt;
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R}) {
        for (const Precision precision : {Precision::Double, Precision::Single}) {
            const Transform guess = redeclared(size.transform, kind, precision);
            if (guess == size.transform)
                continue;
            if (const auto right = rightAttemptAs(examiner.request(), examiner.progress(), guess))
                return concludeDeclaration(examiner, size, *right);
        }
    }
    return std::nullopt;
}

} // namespace ffti
