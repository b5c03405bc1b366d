#pragma once

#include "core/array/layout.h"

namespace ffti {

/// What one element of a buffer holds.
struct Slot {
    enum class Part { Whole, Real, Imaginary, Padding };

    /// In the transform's logical shape. For padding it lies just past the end of the halved axis.
    Position bin;
    Part part = Part::Whole;

    bool operator==(const Slot&) const = default;
};

/// Where a layout and an order put each bin of a transform's result. For an input buffer, use transform.inverted().
class BufferLayout {
public:
    /// Throws an Error if such a result is never stored that way.
    BufferLayout(const Transform& transform, Layout layout, Order order = Order::RowMajor);

    /// The grid that the buffer fills, in its order. A split buffer fills it twice.
    const Shape& shape() const { return shape_; }
    /// In elements.
    Index size() const { return elementCount(shape_) * (layout_ == Layout::Split ? 2 : 1); }
    /// Whether an element is a complex number, or a real one.
    bool isComplex() const;
    /// Pack, Perm or Halfcomplex: as many real numbers as the signal has.
    bool isPacked() const;

    Slot slotAt(Index offset) const;

    /// The flat buffer that holds this result, which has the transform's output shape. Padding is NaN.
    Array store(const Array& result) const;

private:
    Transform transform_;
    Layout layout_;
    Order order_;
    Shape shape_;
};

} // namespace ffti
