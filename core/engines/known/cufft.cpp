#include "core/engines/cufft_engine.h"
#include "core/engines/engine_type.h"

namespace ffti::known_engines::cufft {

EngineType type() {
    return {.id = "cufft",
            .place = 20,
            .nature = EngineType::Nature::Hardware,
            .title = [](const EngineSpec&) { return std::string("cuFFT"); },
            .makeEngine = [](const EngineSpec&) -> std::unique_ptr<Engine> { return std::make_unique<CufftEngine>(); }};
}

} // namespace ffti::known_engines::cufft
