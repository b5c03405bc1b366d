#include "core/verify/inquiries.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {
namespace {

/// A linear mistake has the same relative error at every level. Overflow makes a far larger one above its level.
constexpr double leastJump = 10;
constexpr double leastOverflowError = 1e-3;
/// The level is narrowed down to this ratio, or to one count.
constexpr double closeEnough = 1.002;

struct Onset {
    std::string signal;
    double right;
    double wrong;
};

std::optional<Onset> onsetOf(Examiner& examiner, const Attempt& loud) {
    if (!(loud.error > leastOverflowError))
        return std::nullopt;
    const bool inCounts = examiner.countsInIntegers();
    const auto attemptAt = [&](double level) {
        return examiner.attempt(examiner.caseOf(loud.testCase.transform, loud.testCase.signal, level));
    };
    // Counts run out soon, and floats may have far to go.
    const double step = inCounts ? 2 : 16;
    const double quietest = inCounts ? 2 : 0x1p-12;
    const auto whole = [&](double level) { return inCounts ? std::floor(level) : level; };

    Onset onset{loud.testCase.signal, loud.testCase.level, loud.testCase.level};
    Graded quiet{loud, Grade::Wrong};
    while (quiet.grade == Grade::Wrong && onset.right / step >= quietest) {
        onset.wrong = onset.right;
        onset.right = whole(onset.right / step);
        quiet = attemptAt(onset.right);
    }
    if (quiet.grade == Grade::Wrong || quiet.error > largestAgreement || loud.error < leastJump * quiet.error)
        return std::nullopt;
    while (onset.wrong > closeEnough * onset.right) {
        const double middle = whole((onset.right + onset.wrong) / 2);
        if (middle == onset.right)
            break;
        (attemptAt(middle).grade == Grade::Wrong ? onset.wrong : onset.right) = middle;
    }
    return onset;
}

/// Between the faint attempt's level and 1, to a factor of 2.
Onset onsetOfFaintness(Examiner& examiner, const TestCase& faint) {
    Onset onset{faint.signal, 1, faint.level};
    while (onset.right > 2 * onset.wrong) {
        const double middle = std::sqrt(onset.right * onset.wrong);
        const Graded attempt = examiner.attempt(examiner.caseOf(faint.transform, faint.signal, middle));
        (attempt.grade == Grade::Wrong ? onset.wrong : onset.right) = middle;
    }
    return onset;
}

} // namespace

bool isFaint(const TestCase& testCase) {
    // Half precision is given levels below 1 as well, but none as low.
    constexpr double faintLevel = 0x1p-30;
    return testCase.signal == silenceName || testCase.level < faintLevel;
}

Diagnosis inquireIntoFaintInput(Examiner& examiner, const Attempt& wrong) {
    const TestCase& faint = wrong.testCase;
    std::string finding = "silence, an input of all zeros: its result isn't finite. The other inputs showed no fault. "
                          "Look for a division by the input's peak or norm.";
    if (faint.signal != silenceName) {
        const Onset onset = onsetOfFaintness(examiner, faint);
        finding = fmt::format("quiet input: '{}' passes at a peak of {:.2g}, and is wrong at {:.2g}. The louder inputs "
                              "showed no fault. Look for a fixed threshold, rounding or offset, which doesn't scale "
                              "with the input.",
                              onset.signal, onset.right, onset.wrong);
    }
    return {.error = wrong.error,
            .tolerance = wrong.tolerance,
            .compared = wrong.result.values.size(),
            .headline = fmt::format("At the size {}, {} fails only on {}", formatShape(faint.transform.shape),
                                    examiner.title(), finding)};
}

std::optional<Diagnosis> inquireIntoLevel(Examiner& examiner, const Attempt& wrong) {
    const auto first = onsetOf(examiner, wrong);
    if (!first)
        return std::nullopt;
    // A constant puts all of its energy in one bin, and so usually overflows first.
    std::vector<Onset> onsets{*first};
    if (wrong.testCase.signal != "constant") {
        const Graded constant =
            examiner.attempt(examiner.caseOf(wrong.testCase.transform, "constant", wrong.testCase.level));
        if (const auto onset = constant.grade == Grade::Wrong ? onsetOf(examiner, constant) : std::nullopt)
            onsets.push_back(*onset);
    }
    std::ranges::sort(onsets, {}, &Onset::wrong);
    const auto level = [&](double value) {
        return examiner.countsInIntegers() ? fmt::format("{:.0f} counts", value) : fmt::format("{:.4g}", value);
    };
    std::vector<std::string> measured;
    measured.reserve(onsets.size());
    for (const Onset& onset : onsets)
        measured.push_back(fmt::format("'{}' is right at a peak of {} and wrong at {}", onset.signal,
                                       level(onset.right), level(onset.wrong)));
    return explainedBy(wrong, "overflow",
                       fmt::format("Quiet inputs come out right and loud ones don't. At the size {}, that starts at an "
                                   "input level of {}.",
                                   formatShape(wrong.testCase.transform.shape), level(onsets.front().wrong)),
                       fmt::format("Only the level was changed: {}.", fmt::join(measured, "; ")),
                       "Halve the values in each stage and declare that with --norm, use a wider type, or scale the "
                       "input down.");
}

} // namespace ffti
