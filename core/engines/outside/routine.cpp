#include "core/engines/outside/routine.h"

#include "core/engines/engine_type.h"

namespace ffti {
namespace {

class EngineAsRoutine final : public Routine {
public:
    using Routine::Routine;

    std::string prepare(const std::stop_token& stop) override {
        const EngineStatus status = engine(spec()).status(stop);
        if (!status.available)
            throw Error("{}", status.detail);
        return status.detail;
    }

    RoutineAnswer call(const RoutineCall& call, const std::stop_token& stop) override {
        const EngineResult result = engine(spec()).run(call.transform, call.input, stop);
        return {{result.values}, result.timing};
    }
};

} // namespace

double Routine::timeLimit() const {
    return spec_.options.timeLimit > 0 ? spec_.options.timeLimit : defaultTimeLimit;
}

RoutineFailure Routine::crashed(const Transform& transform, const std::string& what) const {
    std::string deed = what;
    if (const std::string last = transcript_.lastLine(); !last.empty())
        deed += fmt::format(", after printing \"{}\"", last);
    return {RoutineFailure::Kind::Crash, titleOf(spec_), transform, deed};
}

RoutineFailure Routine::hung(const Transform& transform) const {
    return {RoutineFailure::Kind::Hang, titleOf(spec_), transform,
            fmt::format("gave no answer within the time limit of {:g} s, and was stopped", timeLimit())};
}

std::unique_ptr<Routine> makeRoutine(const EngineSpec& spec) {
    if (isUsersCode(spec))
        return typeOf(spec).makeRoutine(spec);
    return std::make_unique<EngineAsRoutine>(spec);
}

std::pair<std::string, std::string> placeAndName(const std::string& target, std::string_view form) {
    const auto colon = target.rfind(':');
    if (colon == std::string::npos || colon == 0 || colon + 1 == target.size())
        throw Error("'{}' is not of the form {}", target, form);
    return {target.substr(0, colon), target.substr(colon + 1)};
}

} // namespace ffti
