#include "core/libraries/fft_library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ffti {
namespace {

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return lower;
}

bool hasAlias(const std::vector<std::string>& aliases, const std::string& name) {
    return std::ranges::find(aliases, name) != aliases.end();
}

/// The longest dotted prefix that names one, so that "np.fft.rfft2" can be typed as it stands in a program, and
/// "scipy.fftpack.rfft" isn't taken for scipy's.
const FftLibrary* libraryOfCall(std::string_view call) {
    while (true) {
        if (const FftLibrary* library = libraryNamed(call))
            return library;
        const std::size_t dot = call.rfind('.');
        if (dot == std::string_view::npos)
            return nullptr;
        call = call.substr(0, dot);
    }
}

std::vector<std::string> idsWithCalls() {
    std::vector<std::string> ids;
    for (const FftLibrary& library : allLibraries())
        if (!library.calls.empty())
            ids.push_back(library.id);
    return ids;
}

} // namespace

std::vector<FftLibrary> registered(std::vector<FftLibrary> libraries) {
    std::ranges::sort(libraries, {},
                      [](const FftLibrary& library) { return std::pair(library.id != genericLibrary, library.id); });
    for (FftLibrary& library : libraries)
        for (CallPreset& call : library.calls) {
            call.library = library.id;
            call.name = library.id + "." + call.name;
        }
    return libraries;
}

const FftLibrary* libraryNamed(std::string_view name) {
    const std::string wanted = lowerCase(name);
    for (const FftLibrary& library : allLibraries())
        if (library.id == wanted || hasAlias(library.aliases, wanted))
            return &library;
    return nullptr;
}

const FftLibrary& findLibrary(std::string_view name, std::string_view what) {
    const FftLibrary* library = libraryNamed(name);
    if (library == nullptr)
        throw Error("unknown {} '{}': choose one of {}", what, name, allLibraryIds());
    return *library;
}

std::string allLibraryIds() {
    return fmt::format("{}, {}", genericLibrary, fmt::join(idsWithCalls(), ", "));
}

const std::vector<CallPreset>& callPresets() {
    static const std::vector<CallPreset> presets = [] {
        std::vector<CallPreset> all;
        for (const FftLibrary& library : allLibraries())
            all.insert(all.end(), library.calls.begin(), library.calls.end());
        return all;
    }();
    return presets;
}

const CallPreset& findCallPreset(std::string_view name) {
    const FftLibrary* library = libraryOfCall(name);
    if (library == nullptr || library->calls.empty())
        throw Error("unknown call '{}': choose LIBRARY.CALL, such as numpy.rfftn, from {}", name,
                    fmt::format("{}", fmt::join(idsWithCalls(), ", ")));

    const std::string wanted = lowerCase(name.substr(name.rfind('.') + 1));
    std::vector<std::string> offered;
    for (const CallPreset& preset : library->calls) {
        if (preset.name == library->id + "." + wanted || hasAlias(preset.aliases, wanted))
            return preset;
        offered.push_back(preset.name);
    }
    throw Error("unknown call '{}': choose one of {}", name, fmt::format("{}", fmt::join(offered, ", ")));
}

} // namespace ffti
