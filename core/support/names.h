#pragma once

#include "core/support/error.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace ffti {

template <typename Enum>
struct Named {
    Enum value;
    std::string_view name;
};

// An enum that appears on the command line or in a file declares `constexpr auto namesOf(Enum)` beside itself,
// returning an array of Named. Those names are public: add to them, rename none.

template <typename Enum>
std::string nameOf(Enum value) {
    for (const auto& entry : namesOf(Enum{}))
        if (entry.value == value)
            return std::string(entry.name);
    return {};
}

template <typename Enum>
std::string allNames(std::string_view separator = ", ") {
    std::string names;
    for (const auto& entry : namesOf(Enum{}))
        names.append(names.empty() ? "" : separator).append(entry.name);
    return names;
}

template <typename Enum>
std::optional<Enum> findName(std::string_view name) {
    for (const auto& entry : namesOf(Enum{}))
        if (entry.name == name)
            return entry.value;
    return std::nullopt;
}

/// `what` names the setting in the error, such as "--kind".
template <typename Enum>
Enum parseName(std::string_view name, std::string_view what) {
    if (const auto value = findName<Enum>(name))
        return *value;
    throw Error("unknown {} '{}': choose one of {}", what, name, allNames<Enum>());
}

} // namespace ffti
