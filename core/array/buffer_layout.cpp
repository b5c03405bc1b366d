#include "core/array/buffer_layout.h"

#include "core/array/half_spectrum.h"

#include <limits>

namespace ffti {
namespace {

using Part = Slot::Part;

/// The bin and the part at `index` of a packed row. Whole stands for a bin that is its own mirror.
std::pair<Index, Part> unpacked(Layout layout, Index index, Index length) {
    const bool even = length % 2 == 0;
    const Index nyquistIndex = layout == Layout::Perm ? 1 : layout == Layout::Pack ? length - 1 : length / 2;
    if (index == 0 || (even && index == nyquistIndex))
        return {index == 0 ? 0 : length / 2, Part::Whole};
    if (layout == Layout::Halfcomplex)
        return 2 * index < length ? std::pair(index, Part::Real) : std::pair(length - index, Part::Imaginary);
    const Index interleaved = layout == Layout::Perm && even ? index : index + 1;
    return {interleaved / 2, interleaved % 2 == 0 ? Part::Real : Part::Imaginary};
}

} // namespace

BufferLayout::BufferLayout(const Transform& transform, Layout layout, Order order)
    : transform_(transform), layout_(layout), order_(order), shape_(transform.shape) {
    const bool suitsRealResult = layout == Layout::Natural || layout == Layout::Full || layout == Layout::Padded;
    if (transform.kind == Kind::C2R && !suitsRealResult)
        throw Error("a C2R result is real, so its layout can't be '{}': choose natural or padded", nameOf(layout));
    if (transform.kind == Kind::C2C && layout == Layout::Padded)
        throw Error("a C2C result has no padding: choose another layout");
    if (layout == Layout::Halfcomplex && transform.axes.size() > 1)
        throw Error("the halfcomplex layout holds a transform over one axis only: choose another layout");

    if (layout == Layout::Natural || layout == Layout::Split)
        shape_ = transform.outputShape();
    else if (layout == Layout::Half || layout == Layout::Padded)
        shape_ = transform.halfShape();
    else if (layout == Layout::HalfFirst)
        shape_[std::ranges::min(transform.axes)] = halfLength(shape_[std::ranges::min(transform.axes)]);
    if (layout == Layout::Padded)
        shape_[transform.halvedAxis()] *= 2;
}

bool BufferLayout::isPacked() const {
    return layout_ == Layout::Pack || layout_ == Layout::Perm || layout_ == Layout::Halfcomplex;
}

bool BufferLayout::isComplex() const {
    return transform_.kind != Kind::C2R && !isPacked() && layout_ != Layout::Split && layout_ != Layout::Padded;
}

Slot BufferLayout::slotAt(Index offset) const {
    const Index plane = elementCount(shape_);
    Slot slot;
    if (order_ == Order::RowMajor) {
        slot.bin = positionOf(offset % plane, shape_);
    } else {
        slot.bin = positionOf(offset % plane, {shape_.rbegin(), shape_.rend()});
        std::ranges::reverse(slot.bin);
    }

    Index& along = slot.bin[transform_.halvedAxis()];
    if (layout_ == Layout::Split) {
        slot.part = offset < plane ? Part::Real : Part::Imaginary;
    } else if (layout_ == Layout::Padded && transform_.kind == Kind::R2C) {
        slot.part = along % 2 == 0 ? Part::Real : Part::Imaginary;
        along /= 2;
    } else if (layout_ == Layout::Padded && along >= transform_.shape[transform_.halvedAxis()]) {
        slot.part = Part::Padding;
    } else if (isPacked()) {
        // A slice that mirrors itself is the spectrum of a real signal again, so the next axis packs it in turn.
        for (auto axis = transform_.axes.rbegin(); axis != transform_.axes.rend() && slot.part == Part::Whole; ++axis)
            std::tie(slot.bin[*axis], slot.part) = unpacked(layout_, slot.bin[*axis], shape_[*axis]);
        if (slot.part == Part::Whole)
            slot.part = Part::Real;
    }
    return slot;
}

Array BufferLayout::store(const Array& result) const {
    const ElementType type = isComplex() ? complexType(result.precision()) : realType(result.precision());
    const auto valueAt = [&](Index offset) -> Complex {
        const Slot slot = slotAt(offset);
        if (slot.part == Part::Padding)
            return std::numeric_limits<double>::quiet_NaN();
        const Complex value = contains(result.shape(), slot.bin)
                                  ? result.at(slot.bin)
                                  : std::conj(result.at(conjugatePartner(slot.bin, transform_)));
        return slot.part == Part::Imaginary ? value.imag() : value;
    };
    return withElementType(type, [&]<typename T>(T) {
        ArrayBuilder<T> buffer({size()});
        for (Index offset = 0; offset < buffer.size(); ++offset)
            buffer[offset] = elementCast<T>(valueAt(offset));
        return buffer.finish();
    });
}

} // namespace ffti
