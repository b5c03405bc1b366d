#pragma once

#include "core/libraries/call_preset.h"

// What a call says about the arrays that a user gives with it. Its layout is only a default: a spectrum that can't be
// in that layout, because it was unpacked or comes from another library, is taken as it is.
namespace ffti {

/// The call's kind, where that depends on its data. `size` counts the transform's values, if that is known.
Kind kindOfCall(const CallPreset& call, bool complexInput, const Dataset* result, std::optional<Index> size);

/// If this can be the call's packed spectrum of a real signal, that signal's shape. `stated` is the shape where it
/// is known.
std::optional<Shape> packedShape(const CallPreset& call, const Dataset& spectrum, const std::optional<Shape>& stated);

/// How the call stores this result.
Storage storageOfCall(const CallPreset& call, const Dataset& result, const Transform& transform);

/// The half spectrum that the packed input of a C2R call stands for.
Dataset unpackedInput(const CallPreset& call, const Dataset& packed, const Transform& transform);

} // namespace ffti
