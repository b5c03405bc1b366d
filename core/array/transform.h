#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"

namespace ffti {

enum class Kind { C2C, R2C, C2R };
constexpr auto namesOf(Kind) {
    return std::to_array<Named<Kind>>({{Kind::C2C, "c2c"}, {Kind::R2C, "r2c"}, {Kind::C2R, "c2r"}});
}

enum class Direction { Forward, Inverse };
constexpr auto namesOf(Direction) {
    return std::to_array<Named<Direction>>({{Direction::Forward, "forward"}, {Direction::Inverse, "inverse"}});
}

/// Where 1/N goes, as in NumPy. None is the way of FFTW and cuFFT.
enum class Norm { None, Backward, Ortho, Forward };
constexpr auto namesOf(Norm) {
    return std::to_array<Named<Norm>>(
        {{Norm::None, "none"}, {Norm::Backward, "backward"}, {Norm::Ortho, "ortho"}, {Norm::Forward, "forward"}});
}

enum class Placement { OutOfPlace, InPlace };
constexpr auto namesOf(Placement) {
    return std::to_array<Named<Placement>>({{Placement::OutOfPlace, "out-of-place"}, {Placement::InPlace, "in-place"}});
}

constexpr Index halfLength(Index length) {
    return length / 2 + 1;
}

/// As in cuFFT. Further axes are a batch.
inline constexpr int maxTransformedAxes = 3;

/// All axes, if they may all be transformed; else those longer than 1, if they may; else the last two of those.
Axes defaultAxes(const Shape& shape);

/// Which transform is meant, and the arithmetic of its two sides.
struct Transform {
    Kind kind = Kind::R2C;
    /// The logical size: for R2C and C2R, that of the real side.
    Shape shape;
    /// The axes transformed; the others are a batch. A real transform halves the last one listed.
    Axes axes;
    /// Matters for C2C only; see isInverse().
    Direction direction = Direction::Forward;
    Norm norm = Norm::None;
    Precision precision = Precision::Double;
    Placement placement = Placement::OutOfPlace;

    /// Over the default axes.
    static Transform of(Kind kind, const Shape& shape, Precision precision = Precision::Double);

    int rank() const { return rankOf(shape); }
    bool isReal() const;
    bool isInverse() const;
    bool transforms(int axis) const;
    int halvedAxis() const { return axes.back(); }
    /// N: the product of the transformed lengths.
    Index length() const;
    /// What the unscaled sum is multiplied by.
    double scale() const;

    /// The logical shape with the halved axis cut to length / 2 + 1.
    Shape halfShape() const;
    Shape inputShape() const { return kind == Kind::C2R ? halfShape() : shape; }
    Shape outputShape() const { return kind == Kind::R2C ? halfShape() : shape; }
    ElementType inputType() const { return kind == Kind::R2C ? realType(precision) : complexType(precision); }
    ElementType outputType() const { return kind == Kind::C2R ? realType(precision) : complexType(precision); }

    /// The transform that takes this one's output back to its input, scale included unless the norm is None.
    Transform inverted() const;
    /// Throws an Error if the shape or the axes make no transform.
    void validate() const;
    /// "R2C 6x10, single precision", and whatever else departs from the defaults.
    std::string describe() const;

    bool operator==(const Transform&) const = default;
};

} // namespace ffti
