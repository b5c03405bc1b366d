#pragma once

#include "core/array/transform.h"
#include "core/engines/engine_spec.h"

#include <functional>

class QWidget;

namespace ffti {

/// Takes the code, and the transform with the kind, direction and precision that the code is said to have.
using CodeListener = std::function<void(const EngineSpec&, const Transform&)>;

/// Asks for a function, a command or a Python callable, without blocking. It starts from what was given last time, and
/// runs nothing. `transform` is the one that the code will be called for.
void askForCode(QWidget& parent, const Transform& transform, const CodeListener& chosen);

} // namespace ffti
