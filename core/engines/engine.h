#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

#include <stop_token>

namespace ffti {

enum class EngineId { Fftw, Cufft, Reference };
constexpr auto namesOf(EngineId) {
    return std::to_array<Named<EngineId>>(
        {{EngineId::Fftw, "fftw"}, {EngineId::Cufft, "cufft"}, {EngineId::Reference, "reference"}});
}

constexpr std::string_view titleOf(EngineId id) {
    return id == EngineId::Fftw ? "FFTW" : id == EngineId::Cufft ? "cuFFT" : "Reference";
}

struct EngineStatus {
    bool available = false;
    /// The version and the card, or what is missing.
    std::string detail;
};

/// In seconds.
struct Timing {
    double plan = 0;
    double transfer = 0;
    double transform = 0;

    bool operator==(const Timing&) const = default;
};

struct EngineResult {
    /// Dense and unpadded, in the transform's output shape. The reference gives double precision.
    Array values;
    Timing timing;
};

/// Every member may be called from several threads at once.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// The first call may take as long as starting CUDA does, so keep it off the GUI thread.
    virtual EngineStatus status() = 0;

    /// The input has the transform's input shape. It is rounded to the transform's precision, and never repaired.
    /// Throws an Error if the engine can't run it, and Cancelled if it stopped early.
    EngineResult run(const Transform& transform, const Array& input, const std::stop_token& stop = {});

private:
    /// The input has the transform's input type. The result includes the transform's scale.
    virtual EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) = 0;
};

/// The program's one instance of each engine.
Engine& engine(EngineId id);

/// cuFFT where it can run, else the reference.
EngineId defaultSecondEngine();

} // namespace ffti
