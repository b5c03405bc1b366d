#pragma once

#include "core/array/library.h"
#include "core/array/transform.h"

#include <optional>

namespace ffti {

/// The transform that a library's call stands for, such as numpy.rfftn.
struct CallPreset {
    enum class AxisRule { All, AllFirstHalved, Last, LastTwo, FirstLongerThanOne, FirstTwo };

    std::string name;
    Library library = Library::Numpy;
    Kind kind = Kind::C2C;
    Direction direction = Direction::Forward;
    Norm norm = Norm::None;
    AxisRule axisRule = AxisRule::All;
    /// Only where the call fixes it.
    std::optional<Precision> precision;

    Axes axesFor(const Shape& shape) const;
};

const std::vector<CallPreset>& callPresets();

/// Also takes the names of libraries with the same calls: octave for matlab; np, scipy, torch, cupy and jax for numpy.
const CallPreset& findCallPreset(std::string_view name);

} // namespace ffti
