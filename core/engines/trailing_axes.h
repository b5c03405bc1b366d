#pragma once

#include "core/engines/engine.h"

#include <functional>

namespace ffti {

/// Runs a transform through a routine that needs the batch axes first and the transformed axes last, in order.
/// The data is transposed there and back only if it isn't so already.
EngineResult withTrailingAxes(const Transform& transform, const Array& input,
                              const std::function<EngineResult(const Transform&, const Array&)>& routine);

} // namespace ffti
