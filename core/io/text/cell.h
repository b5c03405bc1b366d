#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"
#include "core/support/memory.h"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace ffti::textio {

enum class Notation : std::uint8_t {
    Absent,     ///< Not written at all.
    Special,    ///< NaN or Inf.
    Whole,      ///< 6
    Point,      ///< 6., 6.0 or 6.25
    Padded,     ///< 6.20, from a printer that keeps trailing zeros.
    Scientific, ///< 6.25e+03
};

/// How a real number was written.
struct Digits {
    /// The power of ten of the last digit.
    std::int16_t last = 0;
    /// From the first digit that isn't zero.
    std::uint8_t count = 0;
    Notation notation = Notation::Absent;
    /// Where it stands in the text: see addressOf. It is 0 for a number that was worked out.
    std::uint32_t address = 0;
};

/// The low bits of a character's address, which are enough to find it in a text.
inline std::uint32_t addressOf(const char* character) {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(character));
}

/// One element of an array. A default one is missing.
struct Cell {
    Complex value{std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};
    Digits re;
    Digits im;

    bool isComplex() const { return im.notation != Notation::Absent; }
    bool isMissing() const { return re.notation == Notation::Absent && !isComplex(); }
    /// Written as an integer that could be an index.
    bool isWhole() const { return re.notation == Notation::Whole && !isComplex() && re.count < 16; }
    Index whole() const { return static_cast<Index>(value.real()); }
    Cell realPart() const { return {value.real(), re, {}}; }
    Cell imaginaryPart() const { return {value.imag(), im, {}}; }
};

/// Throws an Error where memory won't hold what a text asks for.
template <typename T>
struct CheckedAllocator : std::allocator<T> {
    T* allocate(std::size_t count) {
        requireMemory(static_cast<double>(count) * sizeof(T), "the text");
        return std::allocator<T>::allocate(count);
    }
};
using Cells = std::vector<Cell, CheckedAllocator<Cell>>;

Cell exactCell(double value);
/// The complex cell with these two real cells as its parts.
Cell paired(const Cell& re, const Cell& im);
/// Joins re, im, re, im, ...
void pairNeighbours(Cells& cells);
inline bool anyComplex(const Cells& cells) {
    return std::ranges::any_of(cells, &Cell::isComplex);
}
/// Leaves `more` empty.
void moveToEnd(Cells& cells, Cells& more);

} // namespace ffti::textio
