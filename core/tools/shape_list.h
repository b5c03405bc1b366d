#pragma once

#include "core/array/transform.h"

namespace ffti {

inline constexpr Index maxListedShapes = 10'000;

/// Shapes and ranges of them, with commas between: "1000, 64x64, 2^4..2^20, 90..110:5, 16x16..1024x1024:x2".
/// A range moves every axis whose two ends differ. It steps by 1, or by the base if it starts with a power.
std::vector<Shape> parseShapeList(std::string_view text);

/// "0,1", or "-1" for the last axis of any shape. An empty text gives no axes.
Axes parseAxisList(std::string_view text);

/// The pattern at that shape, validated. Its negative axes count from the end, and having none means all.
Transform withShape(Transform pattern, const Shape& shape);

} // namespace ffti
