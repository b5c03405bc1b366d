#include "core/engines/outside/routine_engine.h"

#include "core/array/operations.h"

#include <cmath>

namespace ffti {

void RoutineEngine::rest() {
    if (const std::unique_lock turn(turns_, std::try_to_lock); turn)
        routine_->restart();
}

EngineStatus RoutineEngine::findStatus(const std::stop_token& stop) {
    const auto turn = turns_.take(stop);
    try {
        return {true, routine_->prepare(stop)};
    } catch (const Error& error) {
        return {false, error.what()};
    }
}

EngineResult RoutineEngine::compute(const Transform& transform, const Array& input, const std::stop_token& stop) {
    const auto turn = turns_.take(stop);
    const RoutineAnswer answer = routine_->call({transform, input}, stop);
    const std::string title = titleOf(routine_->spec());
    const Array& given = answer.result.values;
    const Shape shape = transform.outputShape();

    EngineResult result{.timing = answer.timing, .asGiven = answer.result};
    const Array flat =
        converted(given.reshaped({given.size()}), withPrecision(transform.outputType(), given.precision()));
    result.values = resized(flat, {elementCount(shape)}, NAN).reshaped(shape);
    if (given.shape() != shape || given.isComplex() != flat.isComplex())
        result.notes.push_back(
            {"unexpected-array", fmt::format("{} gave a {} {} array, and the result is {} {}.", title,
                                             formatShape(given.shape()), given.isComplex() ? "complex" : "real",
                                             formatShape(shape), flat.isComplex() ? "complex" : "real")});
    if (!answer.trespass.empty())
        result.notes.push_back({"out-of-bounds", fmt::format("{} {}.", title, answer.trespass)});
    if (answer.overwroteInput)
        result.notes.push_back({"input-overwritten", title + " changed its input."});
    return result;
}

} // namespace ffti
