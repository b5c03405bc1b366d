#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/experiment.h"
#include "core/support/progress.h"

namespace ffti {

struct VerifyRequest {
    EngineSpec routine;
    /// Each is valid. They are tried from the smallest up.
    std::vector<Transform> transforms;
    std::optional<double> tolerance;
    /// A library's id. Empty is generic.
    std::string fixFor;
};

/// What was seen at one size, before any cause is sought.
enum class Symptom { None, WrongValues, Varies, Unwritten, ReadsOutput, OutOfBounds, Crash, NotTried };
constexpr auto namesOf(Symptom) {
    using enum Symptom;
    return std::to_array<Named<Symptom>>({{None, "none"},
                                          {WrongValues, "wrong-values"},
                                          {Varies, "varies"},
                                          {Unwritten, "unwritten"},
                                          {ReadsOutput, "reads-output"},
                                          {OutOfBounds, "out-of-bounds"},
                                          {Crash, "crash"},
                                          {NotTried, "not-tried"}});
}

/// One input, with the right answer.
struct TestCase {
    Transform transform;
    /// The generator, such as "random:seed=1", and the largest part of the input.
    std::string signal;
    double level = 1;
    /// A tone or the like, in which rounding errors add up rather than cancel.
    bool isPatterned = false;
    Array input;
    Array expected;

    std::string name() const;
};

/// A case, and what the routine made of it.
struct Attempt {
    TestCase testCase;
    /// Without values if the routine gave none.
    Dataset result;
    /// Relative L2. NaN if there is nothing to compare, and infinite for values that aren't finite.
    double error = std::numeric_limits<double>::quiet_NaN();
    double tolerance = 0;
    /// During that call.
    std::string printed;
};

struct SizeFinding {
    Transform transform;
    Symptom symptom = Symptom::NotTried;
    /// What happened, to follow the routine's name; or why the size wasn't tried.
    std::string remark;
    /// The first call, with noise.
    Attempt first;
    /// The call that shows the symptom, or else one that was right.
    Attempt shown;
    /// FFTW's error on the same input, where the routine is right.
    double fftwError = std::numeric_limits<double>::quiet_NaN();
    bool timedOut = false;
    /// Explained if the symptom is its own cause, or the cause was found at this size.
    Verdict verdict = Verdict::Unexplained;

    bool fails() const { return symptom != Symptom::None && symptom != Symptom::NotTried; }
};

struct Verification {
    VerifyRequest request;
    /// What the routine is, such as "a function in libmine.so".
    std::string detail;
    /// From the smallest up.
    std::vector<SizeFinding> sizes;
    /// The case that the verdict rests on. For a right routine, the one with the largest error.
    Attempt decisive;
    Diagnosis diagnosis;
    Index calls = 0;
    /// The time spent inside the routine.
    double routineSeconds = 0;
    /// Why the trial stopped early through no fault of the routine, such as a dropped link. Usually empty.
    std::string obstacle;

    /// Null if there is none.
    const SizeFinding* smallestFailing() const;
};

/// Throws an Error if the routine can't be called or no size could be judged; or Cancelled.
Verification verify(const VerifyRequest& request, const Progress& progress = {});

/// Powers of two, odd, even and prime lengths, and in more dimensions shapes that aren't square.
std::vector<Shape> defaultVerifyShapes(int rank);

/// The attempt beside the reference, as a recorded result, which can be saved. Where the routine gave none, FFTW takes
/// its place.
Experiment recordedExperiment(const Verification& verification, const Attempt& attempt);
/// The size's case with the routine itself as side B, unless only that very call showed the symptom.
Experiment experimentOf(const Verification& verification, const SizeFinding& size);

} // namespace ffti
