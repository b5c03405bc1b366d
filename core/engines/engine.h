#pragma once

#include "core/engines/engine_spec.h"

namespace ffti {

struct EngineStatus {
    bool available = false;
    /// The version and the card, or what is missing.
    std::string detail;
    /// The file that it was loaded from, for an engine that is found at run time.
    std::string library;
};

/// In seconds.
struct Timing {
    double plan = 0;
    double transfer = 0;
    double transform = 0;

    bool operator==(const Timing&) const = default;
};

/// Something amiss that an engine noticed while it ran. The id is that of a warning.
struct EngineNote {
    std::string id;
    std::string message;
};

struct EngineResult {
    /// Dense and unpadded, in the transform's output shape. The reference gives double precision.
    Array values;
    Timing timing;
    /// What the user's code gave, which may have another shape, or printed digits.
    std::optional<Dataset> asGiven;
    std::vector<EngineNote> notes;
};

/// Every member may be called from several threads at once.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// The first call may take as long as starting CUDA does, so keep it off the GUI thread. Throws Cancelled.
    EngineStatus status(const std::stop_token& stop = {}) { return findStatus(stop); }

    /// The input has the transform's input shape. It is rounded to the transform's precision, and never repaired.
    /// Throws an Error if the engine can't run it, and Cancelled if it stopped early.
    EngineResult run(const Transform& transform, const Array& input, const std::stop_token& stop = {});

    // These never wait.

    /// The end of what the user's code printed in its latest run.
    virtual std::string printed() { return {}; }
    /// The files whose change may change its results.
    virtual std::vector<std::string> files() { return {}; }
    /// Ends the process of the user's code, unless that is at work. The next run starts another.
    virtual void rest() {}

private:
    virtual EngineStatus findStatus(const std::stop_token& stop) = 0;
    /// The input has the transform's input type. The result includes the transform's scale.
    virtual EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) = 0;
};

/// The program's one instance of that engine. Throws an Error if there is no such type.
Engine& engine(const EngineSpec& spec);

} // namespace ffti
