#pragma once

#include "core/engines/outside/routine.h"
#include "core/verify/verification.h"

namespace ffti {

enum class Grade {
    Right,
    Wrong,
    /// The numbers' format, or the printed digits, are too coarse at this level to tell.
    Unknown,
};

struct Graded : Attempt {
    Grade grade = Grade::Unknown;
    /// Its printed digits could hide a mistake.
    bool hasFewDigits = false;
};

enum class Poison { None, Output, Guards };

/// Makes cases, calls the routine, and grades its results.
class Examiner {
public:
    Examiner(const VerifyRequest& request, Progress progress);

    const VerifyRequest& request() const { return request_; }
    Routine& routine() { return *routine_; }
    std::string title() const { return titleOf(request_.routine); }
    const Progress& progress() const { return progress_; }
    const std::optional<NumberFormat>& format() const { return request_.routine.options.format; }
    bool countsInIntegers() const { return format() && isFixedPoint(*format()); }

    /// Noise that suits the transform. Seed 1 is the first call's.
    static std::string noise(const Transform& transform, int seed = 1);
    /// The generator's signal, with that largest part. Without a level, at one where nothing should overflow.
    TestCase caseOf(const Transform& transform, const std::string& signal, std::optional<double> level = {}) const;
    /// The input as it is, but Hermitian and rounded as the routine needs it.
    TestCase caseOf(const Transform& transform, const std::string& name, Array input) const;
    /// The loudest input that a routine in this format is expected to take. Nothing if it is no louder than usual.
    std::optional<double> loudLevel() const;
    /// Below any threshold that someone would take for zero, and far from underflow. Nothing if the format has no such.
    std::optional<double> quietLevel(const Transform& transform) const;
    /// All zeros. Its result is wrong if it isn't finite, and otherwise proves nothing.
    TestCase silence(const Transform& transform) const;

    /// Throws a RoutineFailure, also for a write outside the buffers.
    Graded attempt(const TestCase& testCase, Poison poison = Poison::None);
    /// The latest one, even if it threw.
    const Attempt& latest() const { return latest_; }
    /// Whether two results of one case differ by no more than rounding.
    bool areAlike(const Attempt& first, const Attempt& second);
    Diagnosis diagnosisOf(const Attempt& attempt) const;

    Index calls() const { return calls_; }
    double routineSeconds() const { return routineSeconds_; }
    /// What was seen on the way, and is no failure.
    std::vector<Warning> warnings() const;

private:
    Evidence evidenceOf(const Attempt& attempt) const;
    Graded graded(Attempt attempt) const;

    const VerifyRequest& request_;
    Progress progress_;
    std::unique_ptr<Routine> routine_;
    Attempt latest_;
    Index calls_ = 0;
    double routineSeconds_ = 0;
    /// The first size at which each was seen.
    std::optional<Shape> overwroteInput_;
    std::optional<Shape> bitsVaried_;
    std::optional<Shape> digitsWereFew_;
};

inline constexpr std::string_view silenceName = "silence";

/// A verdict with one cause, which the routine's behaviour shows and no single result could.
Diagnosis explainedBy(const Attempt& attempt, const std::string& cause, const std::string& summary,
                      const std::string& proof, const std::string& fix);

} // namespace ffti
