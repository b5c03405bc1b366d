#pragma once

#include "core/engines/engine.h"

namespace ffti {

class CufftEngine final : public Engine {
public:
    EngineStatus status() override { return {false, "this build has no cuFFT worker"}; }

private:
    EngineResult compute(const Transform&, const Array&, const std::stop_token&) override {
        throw Error("cuFFT can't run: {}", status().detail);
    }
};

} // namespace ffti
