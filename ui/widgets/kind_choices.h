#pragma once

#include "core/array/transform.h"

#include <algorithm>
#include <array>

namespace ffti {

struct KindChoice {
    const char* title;
    Kind kind;
    Direction direction;
};

inline constexpr std::array<KindChoice, 4> kindChoices{{{"R2C: real to half spectrum", Kind::R2C, Direction::Forward},
                                                        {"C2R: half spectrum to real", Kind::C2R, Direction::Forward},
                                                        {"C2C: forward", Kind::C2C, Direction::Forward},
                                                        {"C2C: inverse", Kind::C2C, Direction::Inverse}}};

inline int kindChoiceOf(const Transform& transform) {
    const Direction direction = transform.kind == Kind::C2C ? transform.direction : Direction::Forward;
    const auto matches = [&](const KindChoice& choice) {
        return choice.kind == transform.kind && choice.direction == direction;
    };
    return static_cast<int>(std::ranges::find_if(kindChoices, matches) - kindChoices.begin());
}

} // namespace ffti
