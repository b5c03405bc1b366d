#pragma once

#include "core/libraries/call_preset.h"
#include "core/libraries/conversion.h"

#include <map>

namespace ffti {

/// How a library computes a transform.
struct LibraryCall {
    /// Lines that compute `y` from `x`. Empty if the library has no call for this transform.
    std::string code;
    /// Sentences on what the code leaves to its user, or on what to do in its place.
    std::string note;
};

/// All that the program knows of one library. Where a function is null, fixes use plain words.
struct FftLibrary {
    /// As --fix-for, --like and saved files have it.
    std::string id;
    std::string title;
    /// Libraries with the same calls, in lower case.
    std::vector<std::string> aliases;
    std::vector<CallPreset> calls;

    /// What starts a comment in its language.
    std::string comment = "//";
    LibraryCall (*call)(const Transform&) = nullptr;
    /// Lines that make the input `x` of a C2R transform Hermitian.
    std::string (*repair)(const Transform&) = nullptr;
    /// Lines that apply one step of a conversion to `y`.
    std::string (*convert)(const ConversionStep&) = nullptr;
    /// A sentence by cause id. It holds for every form of the cause, and asks for no arithmetic, which would be
    /// added to the fix's own.
    std::map<std::string, std::string> hints;
};

inline constexpr std::string_view genericLibrary = "generic";

/// The generic one first, then by id.
const std::vector<FftLibrary>& allLibraries();
/// For allLibraries: sorts them, and tells each call its library.
std::vector<FftLibrary> registered(std::vector<FftLibrary> libraries);

/// By id or alias, in any case. Null if there is none.
const FftLibrary* libraryNamed(std::string_view name);
/// The same, or an Error in which `what` names the setting.
const FftLibrary& findLibrary(std::string_view name, std::string_view what);
/// "generic, cmsis, cufft, ..."
std::string allLibraryIds();

/// The calls of every library.
const std::vector<CallPreset>& callPresets();
/// LIBRARY.CALL, either of them by an alias too.
const CallPreset& findCallPreset(std::string_view name);

} // namespace ffti
