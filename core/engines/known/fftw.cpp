#include "core/engines/engine_type.h"
#include "core/engines/fftw_engine.h"

namespace ffti::known_engines::fftw {

EngineType type() {
    return {.id = "fftw",
            .place = 10,
            .title = [](const EngineSpec&) { return std::string("FFTW"); },
            .makeEngine = [](const EngineSpec&) -> std::unique_ptr<Engine> {
                return std::make_unique<FftwEngine>(FftwEngine::Mode::AsAsked);
            }};
}

} // namespace ffti::known_engines::fftw
