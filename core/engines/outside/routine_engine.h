#pragma once

#include "core/engines/outside/routine.h"
#include "core/engines/outside/turns.h"

namespace ffti {

/// The user's code as a side of a comparison, or in a check or a sweep. Callers take turns.
class RoutineEngine final : public Engine {
public:
    explicit RoutineEngine(std::unique_ptr<Routine> routine) : routine_(std::move(routine)) {}

    std::string printed() override { return routine_->printed(); }
    std::vector<std::string> files() override { return routine_->files(); }
    void rest() override;

private:
    EngineStatus findStatus(const std::stop_token& stop) override;
    EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) override;

    Turns turns_;
    std::unique_ptr<Routine> routine_;
};

} // namespace ffti
