#include "core/engines/engine_type.h"

namespace ffti::known_engines::record {
namespace {

constexpr auto reason = "a file only tells of it, and opening a file runs nothing";

class Absent final : public Engine {
    EngineStatus findStatus(const std::stop_token&) override { return {false, reason}; }
    EngineResult compute(const Transform&, const Array&, const std::stop_token&) override { throw Error("{}", reason); }
};

} // namespace

EngineType type() {
    return {.id = "record",
            .place = 90,
            .nature = EngineType::Nature::Record,
            .title = [](const EngineSpec& spec) { return spec.target; },
            .makeEngine = [](const EngineSpec&) -> std::unique_ptr<Engine> { return std::make_unique<Absent>(); }};
}

} // namespace ffti::known_engines::record
