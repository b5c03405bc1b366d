#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"
#include "core/engines/outside/message.h"

namespace ffti {

/// The array is the payload, row-major, and the fields `shape` and `type` describe it.
Message messageOf(std::string verb, const Array& array);
void addTransform(Message& message, const Transform& transform);

// These throw Nonsense.
Array arrayIn(const Message& message);
Transform transformIn(const Message& message);

} // namespace ffti
