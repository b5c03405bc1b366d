#include "core/verify/survey.h"

#include "core/analysis/norms.h"
#include "core/diagnosis/model/phrases.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {
namespace {

/// A fault in one call of three slips through 24 repeats once in 17,000 times. A slow routine gets fewer.
constexpr int mostRepeats = 24;
constexpr int fewestRepeats = 2;
constexpr double secondsForRepeats = 0.1;
/// Before a difference is put down to what was changed, rather than to chance.
constexpr int confirmations = 3;
/// The share of the progress bar for the first pass.
constexpr double firstPassShare = 0.8;

void noteFailure(SizeFinding& size, const RoutineFailure& failure, const Examiner& examiner) {
    size.symptom = failure.kind == RoutineFailure::Kind::OutOfBounds ? Symptom::OutOfBounds : Symptom::Crash;
    size.timedOut = failure.kind == RoutineFailure::Kind::Hang;
    size.remark = failure.deed;
    size.shown = examiner.latest();
}

void noteVariation(SizeFinding& size, const Attempt& one, const Attempt& other) {
    size.symptom = Symptom::Varies;
    size.remark = "gave two results for one input";
    size.shown = one.error > other.error ? one : other;
}

/// The tests at one size. Each gives true once it has found a symptom.
class SizeTrial {
public:
    SizeTrial(Examiner& examiner, SizeFinding& size) : examiner_(examiner), size_(size) {}

    void run() {
        const Graded first = examiner_.attempt(examiner_.caseOf(size_.transform, Examiner::noise(size_.transform)));
        size_.first = size_.shown = first;
        if (variesOnRepeat())
            return;
        if (examiner_.routine().usesOurBuffers() && (dependsOn(Poison::Guards) || dependsOn(Poison::Output)))
            return;
        if (isWrong(first))
            return;
        for (const auto& [signal, level] : furtherSignals())
            if (isWrong(examiner_.attempt(examiner_.caseOf(size_.transform, signal, level))))
                return;
        if (isWrong(examiner_.attempt(examiner_.silence(size_.transform))))
            return;
        if (varies(size_.first, Poison::None, 1))
            return;
        if (size_.symptom == Symptom::NotTried)
            size_.remark = "its numbers are too coarse at this size to tell right from wrong";
        else
            measureFftw();
    }

private:
    std::vector<std::pair<std::string, std::optional<double>>> furtherSignals() const {
        const Transform& transform = size_.transform;
        Shape second = transform.inputShape();
        Shape last = second;
        for (std::size_t axis = 0; axis < last.size(); ++axis)
            second[axis] = std::min<Index>(1, --last[axis]);
        std::vector<std::pair<std::string, std::optional<double>>> signals{
            {fmt::format("impulse:at={}", fmt::join(second, ",")), {}},
            {fmt::format("impulse:at={}", fmt::join(last, ",")), {}},
            {"constant", {}},
            {"cosine", {}}};
        if (const auto loud = examiner_.loudLevel()) {
            signals.emplace_back(Examiner::noise(transform, 2), loud);
            signals.emplace_back("constant", loud);
            if (examiner_.countsInIntegers())
                signals.emplace_back("cosine", loud);
        }
        if (const auto quiet = examiner_.quietLevel(transform))
            signals.emplace_back(Examiner::noise(transform, 3), quiet);
        return signals;
    }

    bool varies(const Attempt& earlier, Poison poison, int times) {
        for (int time = 0; time < times; ++time) {
            const Graded again = examiner_.attempt(earlier.testCase, poison);
            if (!examiner_.areAlike(earlier, again)) {
                noteVariation(size_, earlier, again);
                return true;
            }
        }
        return false;
    }

    bool variesOnRepeat() {
        const double start = examiner_.routineSeconds();
        for (int repeat = 0; repeat < mostRepeats; ++repeat) {
            if (repeat >= fewestRepeats && examiner_.routineSeconds() - start > secondsForRepeats)
                break;
            if (varies(size_.first, Poison::None, 1))
                return true;
        }
        return false;
    }

    bool dependsOn(Poison poison) {
        const Graded poisoned = examiner_.attempt(size_.first.testCase, poison);
        if (examiner_.areAlike(size_.first, poisoned))
            return false;
        for (int time = 0; time < confirmations; ++time)
            if (varies(size_.first, Poison::None, 1) || varies(poisoned, poison, 1))
                return true;
        size_.shown = poisoned;
        if (poison == Poison::Output) {
            describeDependenceOnOutput();
            return true;
        }
        size_.symptom = Symptom::OutOfBounds;
        size_.remark = "read outside its buffers: the result changes with what lies next to them";
        return true;
    }

    /// A part that was never written is 0 in the first result, whose output started as zeros.
    void describeDependenceOnOutput() {
        const Array& clean = size_.first.result.values;
        const Array& poisoned = size_.shown.result.values;
        const auto differ = [](double one, double other) {
            return one != other && !(std::isnan(one) && std::isnan(other));
        };
        std::vector<Index> unwritten;
        for (Index cell = 0; cell < clean.size(); ++cell) {
            const Complex before = clean.at(cell);
            const Complex after = poisoned.at(cell);
            const bool realChanged = differ(before.real(), after.real());
            const bool imaginaryChanged = differ(before.imag(), after.imag());
            if ((realChanged && before.real() != 0) || (imaginaryChanged && before.imag() != 0)) {
                size_.symptom = Symptom::ReadsOutput;
                size_.remark = "gave a result that depends on what its output held before the call";
                return;
            }
            if (realChanged || imaginaryChanged)
                unwritten.push_back(cell);
        }
        const auto at = [&](Index cell) { return causes::formatCell(cell, clean.shape()); };
        size_.symptom = Symptom::Unwritten;
        if (unwritten.size() == 1)
            size_.remark =
                fmt::format("left value {} of {} unwritten, or a part of it", at(unwritten[0]), clean.size());
        else
            size_.remark = fmt::format("left {} of {} values unwritten, or a part of them, from {} to {}",
                                       unwritten.size(), clean.size(), at(unwritten.front()), at(unwritten.back()));
    }

    bool isWrong(const Graded& attempt) {
        // Only noise tells how accurate it is: a constant comes out exact even in whole numbers.
        const bool tellsMore = size_.shown.testCase.isPatterned && !attempt.testCase.isPatterned;
        if (attempt.grade == Grade::Right && (size_.symptom == Symptom::NotTried || tellsMore)) {
            size_.symptom = Symptom::None;
            size_.shown = attempt;
        }
        if (attempt.grade != Grade::Wrong)
            return false;
        const bool wasRepeated = attempt.testCase.input == size_.first.testCase.input;
        if (!wasRepeated && varies(attempt, Poison::None, confirmations))
            return true;
        size_.symptom = Symptom::WrongValues;
        size_.remark = "gave wrong values for " + attempt.testCase.name();
        size_.shown = attempt;
        return true;
    }

    void measureFftw() {
        const TestCase& testCase = size_.shown.testCase;
        const Array values =
            engine(engines::fftw).run(testCase.transform, testCase.input, examiner_.progress().stop).values;
        size_.fftwError = measureError(values, testCase.expected).relativeL2;
    }

    Examiner& examiner_;
    SizeFinding& size_;
};

void trySizes(Examiner& examiner, std::vector<SizeFinding>& sizes) {
    std::string reasonToStop;
    double done = 0;
    for (SizeFinding& size : sizes) {
        if (!reasonToStop.empty()) {
            size.remark = reasonToStop;
            continue;
        }
        examiner.progress().report(firstPassShare * done++ / static_cast<double>(sizes.size()),
                                   size.transform.describe());
        try {
            SizeTrial(examiner, size).run();
        } catch (const RoutineFailure& failure) {
            noteFailure(size, failure, examiner);
            // Each would cost the whole time limit again.
            if (size.timedOut)
                reasonToStop = "a smaller size passed the time limit";
        } catch (const Error&) {
            size.symptom = Symptom::NotTried;
            throw;
        }
    }
}

void tryInOppositeOrder(Examiner& examiner, std::vector<SizeFinding>& sizes) {
    examiner.progress().report(firstPassShare, "The same sizes in the opposite order");
    examiner.routine().restart();
    for (Index place = std::ssize(sizes) - 1; place >= 0; --place) {
        SizeFinding& size = sizes[place];
        if (size.symptom != Symptom::None && size.symptom != Symptom::WrongValues)
            continue;
        try {
            if (const Graded again = examiner.attempt(size.first.testCase); !examiner.areAlike(size.first, again))
                noteVariation(size, size.first, again);
        } catch (const RoutineFailure& failure) {
            noteFailure(size, failure, examiner);
            if (size.timedOut)
                return;
        }
    }
}

} // namespace

void survey(Examiner& examiner, Verification& verification) {
    std::vector<SizeFinding>& sizes = verification.sizes;
    for (const Transform& transform : verification.request.transforms)
        sizes.push_back({transform});
    std::ranges::stable_sort(sizes, {}, [](const SizeFinding& size) { return elementCount(size.transform.shape); });
    try {
        trySizes(examiner, sizes);
        tryInOppositeOrder(examiner, sizes);
    } catch (const Error& error) {
        // Want of memory, or a dropped link. What was found by then still stands.
        verification.obstacle = error.what();
        for (SizeFinding& size : sizes)
            if (size.symptom == Symptom::NotTried && size.remark.empty())
                size.remark = verification.obstacle;
    }
}

} // namespace ffti
