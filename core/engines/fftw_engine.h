#pragma once

#include "core/engines/engine.h"

namespace ffti {

class FftwEngine final : public Engine {
public:
    /// HigherPrecision is the reference: single runs in double, and double in long double.
    enum class Mode { AsAsked, HigherPrecision };

    explicit FftwEngine(Mode mode) : mode_(mode) {}

private:
    EngineStatus findStatus(const std::stop_token& stop) override;
    EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) override;

    Mode mode_;
};

/// FFTW's result for an input of the transform's own type that nothing else will read. C2R overwrites it, where the
/// engine would make a copy.
Array runFftwOverwriting(const Transform& transform, const Array& input);

} // namespace ffti
