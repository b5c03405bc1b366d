#include "core/array/array.h"

#include "core/support/memory.h"

namespace ffti {

Array::Array(Shape shape, ElementType type, std::shared_ptr<const std::byte> memory)
    : shape_(std::move(shape)), size_(elementCount(shape_)), type_(type), memory_(std::move(memory)) {}

Array Array::reinterpreted(Shape shape, ElementType type) const {
    if (elementCount(shape) * bytesOf(type) > bytes().size())
        throw Error("{} {} values can't fill a {} {} array", size_, nameOf(type_), formatShape(shape), nameOf(type));
    return {std::move(shape), type, memory_};
}

std::shared_ptr<std::byte> allocateArray(const Shape& shape, ElementType type) {
    return allocateBytes(elementCount(shape) * bytesOf(type),
                         fmt::format("a {} {} array", formatShape(shape), nameOf(type)));
}

} // namespace ffti
