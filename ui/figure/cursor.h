#pragma once

#include "core/array/transform.h"

namespace ffti {

enum class Domain { Signal, Spectrum };
constexpr auto namesOf(Domain) {
    return std::to_array<Named<Domain>>({{Domain::Signal, "signal"}, {Domain::Spectrum, "spectrum"}});
}

inline Domain inputDomain(const Transform& transform) {
    return transform.isInverse() ? Domain::Spectrum : Domain::Signal;
}
inline Domain outputDomain(const Transform& transform) {
    return transform.isInverse() ? Domain::Signal : Domain::Spectrum;
}

/// A sample or a bin, within the transform's logical shape: a bin may lie in the half that isn't stored.
struct Cursor {
    Domain domain = Domain::Spectrum;
    Position position;

    bool operator==(const Cursor&) const = default;
};

} // namespace ffti
