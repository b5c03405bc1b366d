#pragma once

#include "core/array/buffer_layout.h"

#include <array>

namespace ffti {

/// Where a buffer keeps each cell of a signal or a spectrum. It counts real numbers, so that one layout's buffer can
/// be read as another's.
class BufferMap {
public:
    /// A Position that needs no allocation.
    using Cell = std::array<Index, maxRank>;
    static constexpr Index nowhere = -1;

    struct Place {
        Index real = nowhere;
        Index imaginary = nowhere;
        /// The buffer holds the cell's partner instead, of which the cell is the conjugate.
        bool mirrored = false;
    };

    /// `transform` is the one whose result the buffer holds, and `layout` is among its layoutsOf.
    BufferMap(const Transform& transform, Layout layout, Order order);

    /// The distinct ways to store that transform's result, the one of FFTW and cuFFT first.
    static std::vector<Layout> layoutsOf(const Transform& transform);

    const Transform& transform() const { return transform_; }
    Layout layout() const { return layout_; }
    Order order() const { return order_; }
    const BufferLayout& elements() const { return elements_; }
    ElementType elementType() const;
    /// 2 where an element is a complex number.
    Index numbersPerElement() const { return numbersPerElement_; }
    Index numbers() const { return numbers_; }
    Index bytes() const { return elements_.size() * static_cast<Index>(bytesOf(elementType())); }
    /// In elements.
    Index strideOf(int axis) const { return strides_[axis]; }

    /// For any cell of the logical shape.
    Place placeOf(Cell cell) const;
    Place placeOf(const Position& position) const;
    /// What one real number of the buffer is.
    Slot slotOf(Index number) const;

private:
    Cell partnerOf(Cell cell) const;
    Index offsetOf(const Cell& cell) const;
    Place packedPlaceOf(Cell cell) const;

    Transform transform_;
    Layout layout_;
    Order order_;
    BufferLayout elements_;
    Index numbersPerElement_;
    Index numbers_;
    bool packed_;
    /// The one axis along which the buffer may be shorter than the logical shape.
    int cutAxis_;
    Cell strides_{};
};

/// What a program sees that takes the writer's buffer for the reader's. `values` and the result are in the logical
/// shape. Cells that it takes from padding or from past the end are missing.
Dataset readAs(const Array& values, const BufferMap& writer, const BufferMap& reader);

} // namespace ffti
