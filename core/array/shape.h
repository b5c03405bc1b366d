#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ffti {

using Index = std::ptrdiff_t;
/// Lengths, slowest axis first. Every array in the program is row-major.
using Shape = std::vector<Index>;
/// One index for each axis.
using Position = std::vector<Index>;
using Axes = std::vector<int>;

inline constexpr int maxRank = 8;
/// Far beyond any memory, yet small enough that sizes in bytes can't overflow.
inline constexpr Index maxElements = Index{1} << 40;

inline int rankOf(const Shape& shape) {
    return static_cast<int>(shape.size());
}

/// Throws past maxElements.
Index elementCount(const Shape& shape);
Shape stridesOf(const Shape& shape);
Index offsetOf(const Position& position, const Shape& shape);
Position positionOf(Index offset, const Shape& shape);
bool contains(const Shape& shape, const Position& position);
/// Steps in row-major order. After the last position it returns false, and the position is all zeros again.
bool advance(Position& position, const Shape& shape);
/// Without axes of length 1, but with at least one axis.
Shape squeezed(const Shape& shape);
Axes allAxes(int rank);

/// index mod length, never negative.
inline Index wrapped(Index index, Index length) {
    const Index rest = index % length;
    return rest < 0 ? rest + length : rest;
}

/// "6x10"
std::string formatShape(const Shape& shape);
Shape parseShape(std::string_view text);
/// "(3, 0)", or "3" in one dimension.
std::string formatPosition(const Position& position);

} // namespace ffti
