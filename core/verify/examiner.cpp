#include "core/verify/examiner.h"

#include "core/array/operations.h"
#include "core/engines/outside/routine_data.h"
#include "core/signals/generate.h"

#include <cmath>

namespace ffti {
namespace {

/// As shares of full scale. With parts up to 0.7, no complex value passes 1 in magnitude, however it is rotated.
constexpr double loudShare = 0.7;
constexpr double usualShare = 0.35;
/// A quarter of the largest number in half precision.
constexpr double usualPeakOfHalf = 16384;

/// Printing that hides a larger relative error than this gets a warning.
constexpr double mostHiddenByDigits = 1e-4;

double largestPart(const Array& array) {
    return array.visit([](auto values) {
        double largest = 0;
        for (const auto value : values)
            largest = std::max<double>({largest, std::abs(std::real(value)), std::abs(std::imag(value))});
        return largest;
    });
}

Array validInput(const Array& input, const Transform& transform) {
    return transform.kind == Kind::C2R ? repairedHermitian(input, transform) : input;
}

/// Some fixes suppose that the user made the input or copied the result. Here we did both.
void aimFixAtRoutine(Explanation& explanation) {
    for (const Mistake& mistake : explanation.chain) {
        if (mistake.cause == "input-differs")
            explanation.fix = "The input was handed over intact, so look at how the routine reads it: the bounds of "
                              "the loop that copies or unpacks it, and whatever is done to it before the transform.";
        else if (mistake.cause == "stray-values")
            explanation.fix = "Look at how the routine computes and stores those values: the first and the last pass "
                              "of its loops, and any write that follows them.";
    }
}

} // namespace

std::string TestCase::name() const {
    return level == 1 ? signal : fmt::format("{} at level {:.7g}", signal, level);
}

Examiner::Examiner(const VerifyRequest& request, Progress progress)
    : request_(request), progress_(std::move(progress)), routine_(makeRoutine(request.routine)) {}

std::string Examiner::noise(const Transform& transform, int seed) {
    return fmt::format("{}:seed={}", transform.kind == Kind::C2R ? "hermitian" : "random", seed);
}

std::optional<double> Examiner::loudLevel() const {
    if (countsInIntegers())
        return std::floor(loudShare / spacingOf(*format()));
    if (format() == NumberFormat::Half)
        return std::nullopt;
    // Past what 16 bits hold, and far from the end of any float.
    return 0x1p20;
}

std::optional<double> Examiner::quietLevel(const Transform& transform) const {
    if (countsInIntegers() || format() == NumberFormat::Half)
        return std::nullopt;
    return transform.precision == Precision::Double && !format() ? 0x1p-80 : 0x1p-40;
}

TestCase Examiner::silence(const Transform& transform) const {
    return caseOf(transform, std::string(silenceName), ArrayBuilder<Complex>(transform.inputShape(), 0).finish());
}

TestCase Examiner::caseOf(const Transform& transform, const std::string& signal, std::optional<double> level) const {
    Array unit = validInput(generate(SignalSpec::parse(signal), transform), transform);
    if (const double peak = largestPart(unit); peak > 0)
        unit = scaled(unit, 1 / peak);
    if (!level && (countsInIntegers() || format() == NumberFormat::Half)) {
        const double gain = largestPart(engine(engines::fftw).run(transform, unit, progress_.stop).values);
        if (countsInIntegers())
            level = std::max(2.0, std::floor(usualShare / spacingOf(*format()) / std::max(1.0, gain)));
        else
            level = std::min(1.0, usualPeakOfHalf * transform.scale() / gain);
    }
    TestCase made = caseOf(transform, signal, scaled(unit, level.value_or(1)));
    made.level = level.value_or(1);
    made.isPatterned = !signal.starts_with("random") && !signal.starts_with("hermitian");
    return made;
}

TestCase Examiner::caseOf(const Transform& transform, const std::string& name, Array input) const {
    input = converted(validInput(input, transform), transform.inputType());
    if (format())
        input = roundedTo(*format(), input);
    const Array expected = engine(engines::reference).run(transform, input, progress_.stop).values;
    return {.transform = transform, .signal = name, .input = input, .expected = expected};
}

Evidence Examiner::evidenceOf(const Attempt& attempt) const {
    const TestCase& testCase = attempt.testCase;
    return {.transform = testCase.transform,
            .input = Dataset{testCase.input, testCase.name()},
            .expected = Dataset{testCase.expected, "Reference"},
            .observed = attempt.result,
            .fixFor = request_.fixFor,
            .criteria = {.strict = true, .tolerance = request_.tolerance, .format = format()},
            .observedWasRearranged = request_.routine.options.layout != Layout::Natural};
}

Diagnosis Examiner::diagnosisOf(const Attempt& attempt) const {
    Diagnosis diagnosis = diagnose(evidenceOf(attempt), progress_.stop);
    std::ranges::for_each(diagnosis.explanations, aimFixAtRoutine);
    return diagnosis;
}

Graded Examiner::graded(Attempt attempt) const {
    Graded result{std::move(attempt), Grade::Wrong};
    const TestCase& testCase = result.testCase;
    const Array& values = result.result.values;
    if (testCase.signal == silenceName && measureError(values, values).nonFinite == 0) {
        result.grade = Grade::Unknown;
        return result;
    }
    if (values.shape() != testCase.expected.shape() || values.isComplex() != testCase.expected.isComplex()) {
        // Only the diagnosis knows how to lay such an array on the bins.
        const Diagnosis diagnosis = diagnosisOf(result);
        result.error = diagnosis.error;
        result.tolerance = diagnosis.tolerance;
        result.grade = diagnosis.verdict == Verdict::Agree ? Grade::Right : Grade::Wrong;
        return result;
    }
    const ErrorNorms norms = measureError(values, testCase.expected);
    if (norms.nonFinite > 0) {
        result.error = std::numeric_limits<double>::infinity();
        result.tolerance = request_.tolerance.value_or(roundingTolerance(testCase.transform));
        return result;
    }
    const Judgement judgement = agreementOf(evidenceOf(result), norms);
    result.error = norms.relativeL2;
    result.tolerance = judgement.tolerance;
    result.hasFewDigits = judgement.digitsTooCoarse || judgement.printedTolerance > mostHiddenByDigits;
    // Accuracy is judged on noise. A tone is there to find gross errors, and is allowed what any right algorithm does.
    if (testCase.isPatterned)
        result.tolerance = std::max(result.tolerance, carelessRounding(testCase.transform));
    const double rmsOfParts = norms.baselineRms / (values.isComplex() ? std::sqrt(2.0) : 1);
    // An error far beyond what coarse counts can cause is wrong all the same.
    const double ofCounts = countsInIntegers() ? toleranceOf(*format(), testCase.transform, 1, rmsOfParts) : 0;
    const bool tooFewCounts = ofCounts > largestAgreement && result.error <= 2 * ofCounts;
    if (tooFewCounts || judgement.digitsTooCoarse)
        result.grade = Grade::Unknown;
    else if (judgement.agrees || (testCase.isPatterned && result.error <= result.tolerance))
        result.grade = Grade::Right;
    return result;
}

Graded Examiner::attempt(const TestCase& testCase, Poison poison) {
    throwIfStopped(progress_.stop);
    latest_ = {testCase};
    ++calls_;
    RoutineAnswer answer;
    try {
        answer = routine_->call(
            {testCase.transform, testCase.input, poison == Poison::Output, poison == Poison::Guards}, progress_.stop);
    } catch (const RoutineFailure&) {
        latest_.printed = routine_->printed();
        throw;
    }
    routineSeconds_ += answer.timing.transform;
    if (answer.overwroteInput && !overwroteInput_)
        overwroteInput_ = testCase.transform.shape;
    Graded result = graded({.testCase = testCase, .result = answer.result, .printed = routine_->printed()});
    latest_ = result;
    const bool isUsualNoise = testCase.signal == noise(testCase.transform) && testCase.level == 1;
    if (isUsualNoise && result.hasFewDigits && result.grade != Grade::Wrong && !digitsWereFew_)
        digitsWereFew_ = testCase.transform.shape;
    if (!answer.trespass.empty())
        throw RoutineFailure(RoutineFailure::Kind::OutOfBounds, title(), testCase.transform, answer.trespass);
    return result;
}

bool Examiner::areAlike(const Attempt& first, const Attempt& second) {
    const Array& one = first.result.values;
    const Array& other = second.result.values;
    if (one.shape() != other.shape() || one.isComplex() != other.isComplex())
        return false;
    if (std::ranges::equal(one.bytes(), other.bytes()))
        return true;
    // Integer sums are the same in any order.
    if (countsInIntegers())
        return false;
    const ErrorNorms norms = measureError(one, other);
    const double allowed = 2 * std::min(first.tolerance, second.tolerance);
    if (norms.nonFiniteInOne > 0 || norms.relativeL2 > allowed)
        return false;
    if (norms.errorRms > 0 && !bitsVaried_)
        bitsVaried_ = first.testCase.transform.shape;
    return true;
}

std::vector<Warning> Examiner::warnings() const {
    std::vector<Warning> seen;
    if (overwroteInput_)
        seen.push_back({"input-overwritten",
                        fmt::format("{} changes its input, first at the size {}. Copy the input if you need it again.",
                                    title(), formatShape(*overwroteInput_))});
    if (bitsVaried_)
        seen.push_back(
            {"bits-vary", fmt::format("Calls with the same input differ within rounding, first at the size {}.",
                                      formatShape(*bitsVaried_))});
    if (digitsWereFew_)
        seen.push_back(
            {"few-digits", fmt::format("{} prints so few digits that they could hide a mistake in an input of ordinary "
                                       "size, first at the size {}. Print more digits, or write a file with {{out}}.",
                                       title(), formatShape(*digitsWereFew_))});
    return seen;
}

Diagnosis explainedBy(const Attempt& attempt, const std::string& cause, const std::string& summary,
                      const std::string& proof, const std::string& fix) {
    return {.verdict = Verdict::Explained,
            .error = attempt.error,
            .tolerance = attempt.tolerance,
            .compared = attempt.result.values.size(),
            .headline = summary,
            .explanations = {{.chain = {{cause}},
                              .error = attempt.error,
                              .summary = summary,
                              .fix = fix,
                              .canUndo = false,
                              .proof = proof}}};
}

} // namespace ffti
