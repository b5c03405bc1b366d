#pragma once

#include "core/engines/engine.h"
#include "core/engines/outside/transcript.h"

namespace ffti {

/// The user's code gave no result. That is a finding about the code, and no failure of ours.
class RoutineFailure : public Error {
public:
    enum class Kind { Crash, Hang, OutOfBounds };

    /// `what` reads like "was ended by signal 6 (Aborted)".
    RoutineFailure(Kind ofKind, const std::string& title, const Transform& transform, const std::string& what)
        : Error("at the size {}, {} {}", formatShape(transform.shape), title, what), kind(ofKind), deed(what) {}

    Kind kind;
    std::string deed;
};

struct RoutineCall {
    Transform transform;
    /// In the transform's input shape and type.
    Array input;
    /// The output starts as NaN, or as large integers, rather than as zeros.
    bool poisonsOutput = false;
    /// Likewise for the guard cells around the buffers, which otherwise hold ordinary numbers.
    bool poisonsGuards = false;
};

struct RoutineAnswer {
    /// On logical bins, if it has the right number of values. Otherwise as it came.
    Dataset result;
    Timing timing;
    /// Empty, or like "wrote to element 8 of its output, which has 8".
    std::string trespass;
    bool overwroteInput = false;
};

/// Code that is called in another process, with more control than an Engine gives. One thread at a time uses it, but
/// any may ask for printed() and files().
class Routine {
public:
    explicit Routine(EngineSpec spec) : spec_(std::move(spec)) {}
    Routine(const Routine&) = delete;
    Routine& operator=(const Routine&) = delete;
    virtual ~Routine() = default;

    const EngineSpec& spec() const { return spec_; }
    /// What it is, in a few words. Throws an Error if it can't be called at all.
    virtual std::string prepare(const std::stop_token& stop) = 0;
    /// Throws a RoutineFailure, Cancelled, or an Error if the call couldn't be made.
    virtual RoutineAnswer call(const RoutineCall& call, const std::stop_token& stop) = 0;
    /// The next call is the first of a new process.
    virtual void restart() {}
    /// Whether we own its buffers, so that poison and guard cells have an effect.
    virtual bool usesOurBuffers() const { return false; }
    virtual std::vector<std::string> files() const { return {}; }
    /// During the latest call.
    std::string printed() const { return transcript_.text(); }

protected:
    /// In seconds, for one call.
    double timeLimit() const;
    /// With the last line that it printed.
    RoutineFailure crashed(const Transform& transform, const std::string& what) const;
    RoutineFailure hung(const Transform& transform) const;
    Transcript& transcript() { return transcript_; }

private:
    EngineSpec spec_;
    Transcript transcript_;
};

inline constexpr double defaultTimeLimit = 10;

/// A new one, which shares nothing with engine(spec) if it is the user's code. Any other engine is wrapped.
std::unique_ptr<Routine> makeRoutine(const EngineSpec& spec);

/// For a target such as "LIB.so:NAME": the parts before and after the last colon. `form` is for the error.
std::pair<std::string, std::string> placeAndName(const std::string& target, std::string_view form);

} // namespace ffti
