#include "core/libraries/call_data.h"

#include "core/array/cells.h"

#include <bit>

namespace ffti {
namespace {

Index realsIn(const Dataset& data) {
    return data.values.size() * (data.values.isComplex() ? 2 : 1);
}

bool isPacked(Layout layout) {
    return layout == Layout::Pack || layout == Layout::Perm || layout == Layout::Halfcomplex;
}

/// Complex values, and rows of two reals, are pairs whatever the library's own buffers were.
bool canBeSplit(const Dataset& result, const Transform& transform) {
    if (result.values.isComplex() || result.values.shape().back() == 2)
        return false;
    return result.values.size() == 2 * elementCount(transform.outputShape());
}

} // namespace

Kind kindOfCall(const CallPreset& call, bool complexInput, const Dataset* result, std::optional<Index> size) {
    if (!call.alsoComplex)
        return call.kind;
    if (complexInput)
        return Kind::C2C;
    if (result == nullptr)
        return call.kind;
    if (!size || hasGaps(*result))
        return result->values.isComplex() ? Kind::C2C : call.kind;
    return realsIn(*result) >= 2 * *size ? Kind::C2C : call.kind;
}

std::optional<Shape> packedShape(const CallPreset& call, const Dataset& spectrum, const std::optional<Shape>& stated) {
    if (!isPacked(call.layout))
        return std::nullopt;
    const Array& values = spectrum.values;
    if (stated) {
        // Complex bins always take more reals than the signal has.
        const bool unpacked = hasGaps(spectrum) ? values.isComplex() : realsIn(spectrum) > elementCount(*stated);
        return unpacked ? std::nullopt : stated;
    }
    Shape shape = values.shape();
    if (!values.isComplex())
        return shape;
    // Perm is often printed as pairs. Its libraries take powers of two, whose half spectra have one bin more.
    if (call.layout != Layout::Perm || !std::has_single_bit(static_cast<std::size_t>(shape.back())))
        return std::nullopt;
    shape.back() *= 2;
    return shape;
}

Storage storageOfCall(const CallPreset& call, const Dataset& result, const Transform& transform) {
    if (transform.kind == Kind::C2C && call.layout == Layout::Split && canBeSplit(result, transform))
        return {.layout = Layout::Split};
    if (transform.kind == Kind::R2C && packedShape(call, result, transform.shape))
        return {.layout = call.layout, .scale = call.packedScale};
    return {};
}

Dataset unpackedInput(const CallPreset& call, const Dataset& packed, const Transform& transform) {
    if (hasGaps(packed) || realsIn(packed) != elementCount(transform.shape))
        throw Error("{} takes a packed spectrum of {} real values, and the input {} has {}: give all of them, or "
                    "correct the shape",
                    call.name, elementCount(transform.shape), packed.name, realsIn(packed));
    return onLogicalBins(packed, {.layout = call.layout}, transform.inverted());
}

} // namespace ffti
