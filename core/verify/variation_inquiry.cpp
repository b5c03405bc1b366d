#include "core/verify/inquiries.h"

#include "core/support/stopwatch.h"
#include "core/support/text.h"

namespace ffti {
namespace {

/// A fault that strikes one call in three at random does the same in 8 runs about once in 100,000 times.
constexpr int usualRuns = 8;
constexpr int runsIfSlow = 4;
constexpr double slowStartSeconds = 0.3;
constexpr std::size_t usualRepeats = 32;
constexpr std::size_t repeatsIfSlow = 4;

/// Calls that may leave something behind, before the case under study is called.
struct History {
    /// Completes "after ...".
    std::string words;
    std::vector<TestCase> calls;
};

std::vector<History> historiesFor(Examiner& examiner, const std::vector<SizeFinding>& sizes, const TestCase& studied,
                                  std::size_t repeats) {
    std::vector<History> histories{
        {"earlier calls with the same input", std::vector(repeats, studied)},
        {"a call with another input", {examiner.caseOf(studied.transform, Examiner::noise(studied.transform, 4))}}};
    std::vector<TestCase> smaller;
    std::vector<TestCase> larger;
    bool isPast = false;
    for (const SizeFinding& size : sizes) {
        const bool isSafe = size.symptom != Symptom::Crash && size.symptom != Symptom::OutOfBounds;
        if (size.transform == studied.transform)
            isPast = true;
        else if (isSafe && !size.first.testCase.input.empty())
            (isPast ? larger : smaller).push_back(size.first.testCase);
    }
    std::ranges::reverse(larger);
    for (const std::vector<TestCase>* others : {&smaller, &larger})
        if (!others->empty())
            histories.push_back(
                {"a call at the size " + formatShape(others->back().transform.shape), {others->back()}});
    if (smaller.size() > 1)
        histories.push_back({"calls at the smaller sizes", smaller});
    if (larger.size() > 1)
        histories.push_back({"calls at the larger sizes", larger});
    return histories;
}

struct Departure {
    /// Counted from 0.
    std::size_t call;
    Attempt attempt;
};

/// In a new process: the first call of the fresh attempt's case that gives another result.
std::optional<Departure> replay(Examiner& examiner, std::vector<TestCase> calls, const Attempt& fresh) {
    examiner.routine().restart();
    calls.push_back(fresh.testCase);
    for (std::size_t call = 0; call < calls.size(); ++call) {
        const Graded attempt = examiner.attempt(calls[call]);
        if (calls[call].input == fresh.testCase.input && !examiner.areAlike(fresh, attempt))
            return Departure{call, attempt};
    }
    return std::nullopt;
}

Conclusion unrepeatable(const Examiner& examiner, const Attempt& attempt, const std::string& proof) {
    return {attempt,
            explainedBy(attempt, "unrepeatable",
                        fmt::format("{} gives different results for the same input, and no order of calls was found "
                                    "that decides which. The worse one is off by {}.",
                                    examiner.title(), formatError(attempt.error)),
                        proof,
                        "Look for a race, such as a missing barrier or a result that is read before the device has "
                        "finished, and for memory that is read before it is written.")};
}

Conclusion staleState(const Examiner& examiner, const Attempt& fresh, const History& history, const Departure& seen,
                      int runs) {
    return {seen.attempt,
            explainedBy(seen.attempt, "stale-state",
                        fmt::format("The result depends on earlier calls. As the first call of a new process, {} is "
                                    "off by {}. After {}, it is off by {}.",
                                    examiner.title(), formatError(fresh.error), history.words,
                                    formatError(seen.attempt.error)),
                        fmt::format("In each of {} new processes the first call gave the same result, and in each of "
                                    "{} more, call {} of that sequence gave another.",
                                    runs, runs, seen.call + 1),
                        "Look for what outlives a call: a static table or plan that was made for another size, or a "
                        "work buffer or sum that isn't cleared.")};
}

} // namespace

Conclusion inquireIntoVariation(Examiner& examiner, const std::vector<SizeFinding>& sizes, const SizeFinding& size) {
    const TestCase& studied = size.shown.testCase;
    const Stopwatch watch;
    examiner.routine().restart();
    const Attempt fresh = examiner.attempt(studied);
    const bool isSlow = watch.seconds() > slowStartSeconds;
    const int runs = isSlow ? runsIfSlow : usualRuns;
    for (int run = 1; run < runs; ++run)
        if (replay(examiner, {}, fresh))
            return unrepeatable(examiner, size.shown, "It varies even as the first call of a new process.");

    for (const History& history : historiesFor(examiner, sizes, studied, isSlow ? repeatsIfSlow : usualRepeats)) {
        const auto seen = replay(examiner, history.calls, fresh);
        if (!seen)
            continue;
        for (int run = 1; run < runs; ++run)
            if (const auto again = replay(examiner, history.calls, fresh); !again || again->call != seen->call)
                return unrepeatable(examiner, size.shown,
                                    "The same calls, each time in a new process, went differently.");
        return staleState(examiner, fresh, history, *seen, runs);
    }
    return unrepeatable(examiner, size.shown,
                        "It was seen once, and the orders of calls that were tried didn't bring it back.");
}

} // namespace ffti
