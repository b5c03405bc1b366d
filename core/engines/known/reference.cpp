#include "core/engines/engine_type.h"
#include "core/engines/fftw_engine.h"

namespace ffti::known_engines::reference {

EngineType type() {
    return {.id = "reference",
            .place = 30,
            .title = [](const EngineSpec&) { return std::string("Reference"); },
            .makeEngine = [](const EngineSpec&) -> std::unique_ptr<Engine> {
                return std::make_unique<FftwEngine>(FftwEngine::Mode::HigherPrecision);
            }};
}

} // namespace ffti::known_engines::reference
