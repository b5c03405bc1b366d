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

OwnResult resultFrom(const Arguments& arguments, const std::string& role, const Dataset& data, const CallPreset* call,
                     const Transform& transform) {
    const Storage defaults = call != nullptr ? storageOfCall(*call, data, transform) : Storage{};
    return {data, storageFrom(arguments, role, defaults), {}};
}

} // namespace ffti
