#pragma once

#include "core/array/layout.h"

#include <optional>

namespace ffti {

enum class AxisRule { All, AllFirstHalved, First, FirstTwo, FirstLongerThanOne, Last, LastTwo, LastLongerThanOne };

/// The transform that a library's call stands for, such as numpy.rfftn.
struct CallPreset {
    /// A library's file gives the call's own name, and the registry puts the library's id in front.
    std::string name;
    Kind kind = Kind::C2C;
    Direction direction = Direction::Forward;
    Norm norm = Norm::None;
    AxisRule axisRule = AxisRule::All;
    /// How it keeps a spectrum: packed, for the result of R2C and the input of C2R, or split, for the result of C2C.
    Layout layout = Layout::Natural;
    /// A further factor that a packed result carries.
    double packedScale = 1;
    /// The same function does C2C when its data is complex.
    bool alsoComplex = false;
    /// Only where the call fixes it.
    std::optional<Precision> precision;
    /// Other names for it, in lower case, such as the function's full one.
    std::vector<std::string> aliases;
    /// The id, which the registry fills in.
    std::string library;

    Axes axesFor(const Shape& shape) const;
};

} // namespace ffti
