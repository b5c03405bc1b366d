#include "core/engines/outside/array_message.h"

#include "core/io/bytes.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cstring>

namespace ffti {
namespace {

template <typename Enum>
Enum choiceIn(const Message& message, const std::string& key) {
    const auto value = findName<Enum>(message.text(key));
    if (!value)
        throw Nonsense();
    return *value;
}

Shape shapeIn(const Message& message, const std::string& key) {
    try {
        return parseShape(message.text(key));
    } catch (const Error&) {
        throw Nonsense();
    }
}

} // namespace

Message messageOf(std::string verb, const Array& array) {
    return {std::move(verb),
            {{"shape", formatShape(array.shape())}, {"type", nameOf(array.type())}},
            std::string(asChars(array.bytes()))};
}

void addTransform(Message& message, const Transform& transform) {
    message.fields.insert({{"kind", nameOf(transform.kind)},
                           {"size", formatShape(transform.shape)},
                           {"axes", fmt::format("{}", fmt::join(transform.axes, ","))},
                           {"direction", nameOf(transform.direction)},
                           {"norm", nameOf(transform.norm)},
                           {"precision", nameOf(transform.precision)},
                           {"placement", nameOf(transform.placement)}});
}

Array arrayIn(const Message& message) {
    const Shape shape = shapeIn(message, "shape");
    const auto type = choiceIn<ElementType>(message, "type");
    if (message.payload.empty() || message.payload.size() != elementCount(shape) * bytesOf(type))
        throw Nonsense();
    const auto memory = allocateArray(shape, type);
    std::memcpy(memory.get(), message.payload.data(), message.payload.size());
    return {shape, type, memory};
}

Transform transformIn(const Message& message) {
    Transform transform{.kind = choiceIn<Kind>(message, "kind"),
                        .shape = shapeIn(message, "size"),
                        .direction = choiceIn<Direction>(message, "direction"),
                        .norm = choiceIn<Norm>(message, "norm"),
                        .precision = choiceIn<Precision>(message, "precision"),
                        .placement = choiceIn<Placement>(message, "placement")};
    for (const auto axis : split(message.text("axes"), ",")) {
        if (axis.size() != 1)
            throw Nonsense();
        transform.axes.push_back(axis[0] - '0');
    }
    return transform;
}

} // namespace ffti
