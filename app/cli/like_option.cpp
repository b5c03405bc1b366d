#include "app/cli/like_option.h"

#include "app/cli/array_options.h"
#include "core/experiment/call_edits.h"
#include "core/libraries/call_data.h"
#include "core/libraries/fft_library.h"

namespace ffti {
namespace {

/// How many values are transformed, where that is known before the transform is.
std::optional<Index> sizeFrom(const Arguments& arguments, const std::optional<Signal>& signal) {
    if (signal && signal->padding != 1)
        return std::nullopt;
    if (const auto shape = arguments.find("shape"))
        return elementCount(parseShape(*shape));
    if (const auto* input = signal ? std::get_if<Dataset>(&signal->source) : nullptr)
        return input->values.size();
    return std::nullopt;
}

} // namespace

std::optional<CallPreset> callFrom(const Arguments& arguments, const std::optional<Signal>& signal,
                                   const std::optional<Dataset>& observed) {
    const auto name = arguments.find("like");
    if (!name)
        return std::nullopt;
    CallPreset call = findCallPreset(*name);
    call.kind = kindOfCall(call, isComplex(signal), observed ? &*observed : nullptr, sizeFrom(arguments, signal));
    return call;
}

Axes axesOfCall(const CallPreset& call, const Shape& shape, const Shape& fullShape) {
    if (fullShape.empty() || rankOf(squeezed(fullShape)) != rankOf(shape))
        return call.axesFor(shape);
    const Axes all = call.axesFor(fullShape);
    Axes kept;
    for (const int axis : all)
        if (fullShape[axis] > 1)
            kept.push_back(axis - static_cast<int>(std::count(fullShape.begin(), fullShape.begin() + axis, 1)));
    const bool halvesUnitAxis = call.kind != Kind::C2C && fullShape[all.back()] == 1;
    if (kept.empty() || halvesUnitAxis)
        throw Error("{} works along an axis of length 1 in {}, which was dropped to fit the limit of {} axes: fold the "
                    "others with --read-shape",
                    call.name, formatShape(fullShape), maxRank);
    return kept;
}

OwnResult resultFrom(const Arguments& arguments, const std::string& role, const Dataset& data, const CallPreset* call,
                     const Transform& transform) {
    const Storage defaults = call != nullptr ? storageOfCall(*call, data, transform) : Storage{};
    return {data, storageFrom(arguments, role, defaults), {}};
}

} // namespace ffti
