#pragma once

#include "core/engines/engine_spec.h"

#include <functional>

class QWidget;

namespace ffti {

/// Asks for a function, a command or a Python callable, without blocking. It starts from what was given last time, and
/// runs nothing. `transform` is the one that the code will be called for.
void askForCode(QWidget& parent, const Transform& transform,
                const std::function<void(const EngineSpec&, Precision)>& chosen);

} // namespace ffti
