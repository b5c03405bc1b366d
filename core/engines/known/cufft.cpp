#include "core/engines/cufft_engine.h"
#include "core/engines/engine_type.h"

#include <cstdlib>
#include <filesystem>

namespace ffti::known_engines::cufft {
namespace {

std::string title(const EngineSpec& spec) {
    if (spec.target.empty())
        return "cuFFT";
    // The file behind a toolkit's link has the whole version in its name.
    std::error_code ignored;
    return fmt::format("cuFFT ({})", std::filesystem::weakly_canonical(spec.target, ignored).filename().string());
}

std::unique_ptr<Engine> makeEngine(const EngineSpec& spec) {
    const char* usersDefault = std::getenv("FFT_INSPECTOR_CUFFT");
    if (spec.target.empty() && usersDefault != nullptr && *usersDefault != '\0')
        return std::make_unique<CufftEngine>(std::filesystem::absolute(usersDefault));
    return std::make_unique<CufftEngine>(spec.target);
}

} // namespace

EngineType type() {
    return {
        .id = "cufft", .place = 20, .nature = EngineType::Nature::Hardware, .title = title, .makeEngine = makeEngine};
}

} // namespace ffti::known_engines::cufft
