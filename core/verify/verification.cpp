#include "core/verify/verification.h"

#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"
#include "core/verify/inquiries.h"
#include "core/verify/survey.h"

#include <cmath>

namespace ffti {
namespace {

std::string deedOf(const Examiner& examiner, const SizeFinding& size) {
    return fmt::format("At the size {}, {} {}.", formatShape(size.transform.shape), examiner.title(), size.remark);
}

Conclusion concludeCrash(Examiner& examiner, const SizeFinding& size) {
    const auto concluding = [&](const std::string& proof, const std::string& fix) {
        return Conclusion{size.shown, explainedBy(size.shown, "crash", deedOf(examiner, size), proof, fix)};
    };
    const std::string input = size.shown.testCase.name();
    if (size.timedOut)
        return concluding(fmt::format("The input was '{}'.", input),
                          "Look for a loop that never ends at this size. If it is only slow, raise the time limit.");
    try {
        examiner.routine().restart();
        examiner.attempt(size.shown.testCase);
    } catch (const RoutineFailure&) {
        return concluding(
            fmt::format("It failed again as the first call of a new process, with the input '{}'.", input),
            "Run that size in a debugger. If it isn't meant to work, list only the sizes that are.");
    }
    return concluding("As the first call of a new process it gave a result, so the crash comes from earlier calls or "
                      "from chance.",
                      "Look for a buffer that was sized by an earlier call, and for writes outside the routine's own "
                      "arrays. A build with -fsanitize=address finds those.");
}

/// Cells are left unwritten by many mistakes, and the diagnosis may know which.
Conclusion concludeUnwritten(Examiner& examiner, const std::vector<SizeFinding>& sizes) {
    constexpr Index enoughCells = 16;
    const SizeFinding* size = nullptr;
    for (const SizeFinding& each : sizes)
        if (each.symptom == Symptom::Unwritten &&
            (size == nullptr || elementCount(size->transform.shape) < enoughCells))
            size = &each;
    const ErrorNorms written = measureError(size->shown.result.values, size->shown.testCase.expected);
    const bool restIsRight = written.relativeL2 <= size->first.tolerance;
    if (!restIsRight) {
        Diagnosis diagnosis = examiner.diagnosisOf(size->first);
        if (diagnosis.verdict == Verdict::Explained) {
            diagnosis.observations.insert(diagnosis.observations.begin(), {"unwritten", deedOf(examiner, *size)});
            return {size->first, std::move(diagnosis)};
        }
    }
    std::string proof = "They hold whatever the output was filled with before the call.";
    if (restIsRight && written.compared > 0)
        proof += " The other values are right.";
    std::string fix = "Write both parts of every value, even where one is 0.";
    if (size->transform.kind == Kind::R2C)
        fix += " A half spectrum has N/2 + 1 values in each row.";
    return {size->shown, explainedBy(size->shown, "unwritten", deedOf(examiner, *size), proof, fix)};
}

Conclusion concludeFailure(Examiner& examiner, const std::vector<SizeFinding>& sizes, const SizeFinding& smallest) {
    const Attempt& shown = smallest.shown;
    switch (smallest.symptom) {
    case Symptom::Crash:
        return concludeCrash(examiner, smallest);
    case Symptom::OutOfBounds:
        return {shown,
                explainedBy(shown, "out-of-bounds", deedOf(examiner, smallest),
                            "Each buffer lies between guard cells, and those between pages that can't be touched.",
                            "Check the bounds of the loops at this size, and that the function takes the kind "
                            "and the precision that were asked for.")};
    case Symptom::ReadsOutput:
        return {shown, explainedBy(shown, "stale-state", deedOf(examiner, smallest),
                                   "It gave one result each time that the output started as zeros, and another each "
                                   "time that it didn't.",
                                   "Set each output value before adding to it or reading it.")};
    case Symptom::Unwritten:
        return concludeUnwritten(examiner, sizes);
    case Symptom::Varies:
        return inquireIntoVariation(examiner, sizes, smallest);
    default:
        return inquireIntoValues(examiner, sizes);
    }
}

/// The failure stands even if the calls that look for its cause can't be made.
Conclusion concludeSafely(Examiner& examiner, const std::vector<SizeFinding>& sizes, const SizeFinding& smallest) {
    try {
        if (auto declaration = inquireIntoDeclaration(examiner, sizes, smallest))
            return std::move(*declaration);
        return concludeFailure(examiner, sizes, smallest);
    } catch (const Error& error) {
        return {
            smallest.shown,
            {.error = smallest.shown.error,
             .tolerance = smallest.shown.tolerance,
             .compared = smallest.shown.result.values.size(),
             .headline = deedOf(examiner, smallest),
             .warnings = {{"search-limited", fmt::format("The search for the cause ended early: {}.", error.what())}}}};
    }
}

Conclusion concludeAgreement(const Examiner& examiner, const std::vector<SizeFinding>& sizes) {
    const auto errorIfRight = [](const SizeFinding& size) {
        return size.symptom == Symptom::None ? size.shown.error : -1;
    };
    const SizeFinding& worst = *std::ranges::max_element(sizes, {}, errorIfRight);
    if (worst.symptom != Symptom::None)
        throw Error("no size could be tried: {}", worst.remark);
    const Index right = std::ranges::count(sizes, Symptom::None, &SizeFinding::symptom);
    const std::string headline = fmt::format(
        "{} is right at {}. Its largest error is {}, at {}, where FFTW's is {} in {} precision.", examiner.title(),
        right == 1 ? "the one size tried" : fmt::format("all {} sizes tried", right), formatError(worst.shown.error),
        formatShape(worst.transform.shape), formatError(worst.fftwError), nameOf(worst.transform.precision));
    return {worst.shown,
            {.verdict = Verdict::Agree,
             .error = worst.shown.error,
             .tolerance = worst.shown.tolerance,
             .compared = worst.shown.result.values.size(),
             .headline = headline}};
}

/// One for each symptom that the verdict isn't about, and one for the sizes that were left out.
void warnOfOtherSizes(const Examiner& examiner, Verification& verification) {
    const SizeFinding* smallest = verification.smallestFailing();
    for (const auto& [symptom, name] : namesOf(Symptom{})) {
        const auto first = std::ranges::find(verification.sizes, symptom, &SizeFinding::symptom);
        if (first == verification.sizes.end() || symptom == Symptom::None || &*first == smallest)
            continue;
        auto& warnings = verification.diagnosis.warnings;
        if (symptom != Symptom::NotTried) {
            warnings.push_back({"also-fails", deedOf(examiner, *first)});
            continue;
        }
        const Index count = std::ranges::count(verification.sizes, symptom, &SizeFinding::symptom);
        warnings.push_back(
            {"sizes-left-out", fmt::format("{} couldn't be judged, first {}: {}.", causes::counted(count, "size"),
                                           formatShape(first->transform.shape), first->remark)});
    }
}

/// For a routine that passed the first inputs, and failed on a later one.
std::optional<Observation> failingInputOf(const Verification& verification) {
    const TestCase& decisive = verification.decisive.testCase;
    const auto size = std::ranges::find(verification.sizes, decisive.transform, &SizeFinding::transform);
    if (size == verification.sizes.end() || size->symptom != Symptom::WrongValues)
        return std::nullopt;
    if (failsOnNoise(*size) || isFaint(size->shown.testCase))
        return std::nullopt;
    return Observation{"input", fmt::format("At the size {}, the input that fails is '{}'. Those tried before it, "
                                            "starting with noise, showed no fault.",
                                            formatShape(decisive.transform.shape), size->shown.testCase.name())};
}

Verdict verdictAt(const SizeFinding& size, const Verification& verification) {
    if (size.symptom == Symptom::None)
        return Verdict::Agree;
    if (size.symptom != Symptom::WrongValues && size.symptom != Symptom::Varies)
        return size.fails() ? Verdict::Explained : Verdict::Unexplained;
    const bool isDecisive = size.transform == verification.decisive.testCase.transform;
    return isDecisive ? verification.diagnosis.verdict : Verdict::Unexplained;
}

} // namespace

const SizeFinding* Verification::smallestFailing() const {
    const auto found = std::ranges::find_if(sizes, &SizeFinding::fails);
    return found == sizes.end() ? nullptr : &*found;
}

Verification verify(const VerifyRequest& request, const Progress& progress) {
    if (request.transforms.empty())
        throw Error("there is no size to try");
    Verification verification{request};
    Examiner examiner(request, progress);
    progress.report(0, "Starting " + examiner.title());
    try {
        verification.detail = examiner.routine().prepare(progress.stop);
    } catch (const Error& error) {
        throw Error("{} can't run: {}", examiner.title(), error.what());
    }
    survey(examiner, verification);

    const SizeFinding* smallest = verification.smallestFailing();
    Conclusion conclusion = smallest != nullptr ? concludeSafely(examiner, verification.sizes, *smallest)
                                                : concludeAgreement(examiner, verification.sizes);
    verification.decisive = std::move(conclusion.attempt);
    Diagnosis& diagnosis = verification.diagnosis = std::move(conclusion.diagnosis);
    // The survey found it wrong, so a diagnosis that can't see why must not turn that into an agreement.
    if (smallest != nullptr && diagnosis.verdict == Verdict::Agree)
        diagnosis = {
            .error = diagnosis.error, .tolerance = diagnosis.tolerance, .headline = deedOf(examiner, *smallest)};
    if (const auto input = failingInputOf(verification))
        diagnosis.observations.insert(diagnosis.observations.begin(), *input);
    if (const auto pattern = patternOfSizes(verification.sizes))
        diagnosis.observations.insert(diagnosis.observations.begin(), *pattern);
    if (const auto advice = adviceOnSizes(verification.sizes))
        diagnosis.warnings.push_back(*advice);
    for (const Warning& warning : examiner.warnings())
        if (std::ranges::count(diagnosis.warnings, warning.id, &Warning::id) == 0)
            diagnosis.warnings.push_back(warning);
    warnOfOtherSizes(examiner, verification);
    for (SizeFinding& size : verification.sizes)
        size.verdict = verdictAt(size, verification);
    verification.calls = examiner.calls();
    verification.routineSeconds = examiner.routineSeconds();
    return verification;
}

Experiment recordedExperiment(const Verification& verification, const Attempt& attempt) {
    const VerifyRequest& request = verification.request;
    Experiment experiment{.signal = Signal{Dataset{attempt.testCase.input, attempt.testCase.name()}},
                          .transform = attempt.testCase.transform,
                          .a = {engines::reference},
                          .b = {engines::fftw},
                          .fixFor = request.fixFor,
                          .criteria = {true, request.tolerance, request.routine.options.format}};
    if (!attempt.result.values.empty()) {
        OwnResult own{attempt.result};
        own.data.name = titleOf(request.routine) + " (recorded)";
        experiment.b.source = own;
    }
    return experiment;
}

Experiment experimentOf(const Verification& verification, const SizeFinding& size) {
    Experiment experiment = recordedExperiment(verification, size.shown);
    if (size.symptom != Symptom::Varies && size.symptom != Symptom::ReadsOutput)
        experiment.b.source = verification.request.routine;
    if (size.shown.testCase.input.empty()) {
        experiment.transform = size.transform;
        experiment.signal = Signal{SignalSpec::parse(Examiner::noise(size.transform))};
    }
    return experiment;
}

} // namespace ffti
