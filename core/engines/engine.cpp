#include "core/engines/engine.h"

#include "core/array/operations.h"

namespace ffti {

EngineResult Engine::run(const Transform& transform, const Array& input, const std::stop_token& stop) {
    transform.validate();
    if (input.shape() != transform.inputShape())
        throw Error("{} takes a {} input, not {}", transform.describe(), formatShape(transform.inputShape()),
                    formatShape(input.shape()));
    if (transform.kind == Kind::R2C && input.isComplex())
        throw Error("R2C takes real input and this one is complex: choose C2C");
    throwIfStopped(stop);
    return compute(transform, converted(input, transform.inputType()), stop);
}

} // namespace ffti
