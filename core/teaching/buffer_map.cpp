#include "core/teaching/buffer_map.h"

#include "core/array/operations.h"
#include "core/support/parallel.h"

#include <limits>
#include <numeric>
#include <utility>

namespace ffti {
namespace {

/// Where a packed row has the real and the imaginary part of a bin with 0 < 2 k < length.
std::pair<Index, Index> packedPair(Layout layout, Index k, Index length) {
    if (layout == Layout::Halfcomplex)
        return {k, length - k};
    const Index real = layout == Layout::Perm && length % 2 == 0 ? 2 * k : 2 * k - 1;
    return {real, real + 1};
}

Index packedNyquist(Layout layout, Index length) {
    return layout == Layout::Perm ? 1 : layout == Layout::Pack ? length - 1 : length / 2;
}

/// Calls body(offset, cell) for each cell of the shape, on all processors.
template <typename Body>
void forEachCell(const Shape& shape, const Body& body) {
    parallelFor(elementCount(shape), elementGrain, [&](Index begin, Index end) {
        BufferMap::Cell cell{};
        std::ranges::copy(positionOf(begin, shape), cell.begin());
        for (Index offset = begin; offset < end; ++offset) {
            body(offset, cell);
            for (int axis = rankOf(shape) - 1; axis >= 0 && ++cell[axis] == shape[axis]; --axis)
                cell[axis] = 0;
        }
    });
}

template <typename Real>
Array bufferOf(const Array& values, const BufferMap& writer) {
    const Real* parts = reinterpret_cast<const Real*>(values.bytes().data());
    const Index step = values.isComplex() ? 2 : 1;
    ArrayBuilder<Real> buffer({writer.numbers()});
    forEachCell(values.shape(), [&](Index offset, const BufferMap::Cell& cell) {
        const BufferMap::Place place = writer.placeOf(cell);
        if (place.mirrored)
            return;
        buffer[place.real] = parts[step * offset];
        if (place.imaginary != BufferMap::nowhere)
            buffer[place.imaginary] = parts[step * offset + 1];
    });
    return buffer.finish();
}

template <typename Real>
Dataset readBuffer(const Array& values, const BufferMap& writer, const BufferMap& reader) {
    const Array stored = bufferOf<Real>(values, writer);
    const auto buffer = stored.values<Real>();
    const Shape& shape = values.shape();
    const int halved = writer.transform().halvedAxis();
    const bool padded = writer.layout() == Layout::Padded;
    const auto isUnwritten = [&](Index number) {
        return number >= std::ssize(buffer) ||
               (padded && number / writer.strideOf(halved) % writer.elements().shape()[halved] >= shape[halved]);
    };

    const Index step = values.isComplex() ? 2 : 1;
    const bool mayMiss = padded || reader.numbers() > writer.numbers();
    ArrayBuilder<Real> parts({values.size() * step});
    ArrayBuilder<double> known(mayMiss ? shape : Shape{0});
    forEachCell(shape, [&](Index offset, const BufferMap::Cell& cell) {
        const BufferMap::Place place = reader.placeOf(cell);
        const bool missing = isUnwritten(std::max(place.real, place.imaginary));
        parts[step * offset] = missing ? std::numeric_limits<Real>::quiet_NaN() : buffer[place.real];
        if (step == 2) {
            const Real imaginary = missing || place.imaginary == BufferMap::nowhere ? 0 : buffer[place.imaginary];
            parts[step * offset + 1] = place.mirrored ? -imaginary : imaginary;
        }
        if (mayMiss)
            known[offset] = missing ? std::numeric_limits<double>::quiet_NaN() : 0;
    });
    Dataset read{parts.finish().reinterpreted(shape, values.type()), "as read", {}};
    if (mayMiss)
        read.printing = Printing{.lastDigit = known.finish()};
    return read;
}

} // namespace

BufferMap::BufferMap(const Transform& transform, Layout layout, Order order)
    : transform_(transform), layout_(layout), order_(order), elements_(transform, layout, order),
      numbersPerElement_(elements_.isComplex() ? 2 : 1), numbers_(elements_.size() * numbersPerElement_),
      packed_(elements_.isPacked()),
      cutAxis_(layout == Layout::HalfFirst ? std::ranges::min(transform.axes) : transform.halvedAxis()) {
    Index stride = 1;
    for (int i = 0; i < transform.rank(); ++i) {
        const int axis = order == Order::RowMajor ? transform.rank() - 1 - i : i;
        strides_[axis] = stride;
        stride *= elements_.shape()[axis];
    }
}

std::vector<Layout> BufferMap::layoutsOf(const Transform& transform) {
    using enum Layout;
    if (transform.kind == Kind::C2C)
        return {Natural, Split};
    if (transform.kind == Kind::C2R)
        return transform.placement == Placement::InPlace && transform.halvedAxis() == transform.rank() - 1
                   ? std::vector{Padded, Natural}
                   : std::vector{Natural, Padded};
    if (transform.axes.size() == 1)
        return {Half, Full, Split, Pack, Perm, Halfcomplex};
    return {Half, HalfFirst, Full, Split, Pack, Perm};
}

ElementType BufferMap::elementType() const {
    return elements_.isComplex() ? complexType(transform_.precision) : realType(transform_.precision);
}

BufferMap::Cell BufferMap::partnerOf(Cell cell) const {
    for (const int axis : transform_.axes)
        cell[axis] = cell[axis] == 0 ? 0 : transform_.shape[axis] - cell[axis];
    return cell;
}

Index BufferMap::offsetOf(const Cell& cell) const {
    return std::inner_product(cell.begin(), cell.begin() + transform_.rank(), strides_.begin(), Index{0});
}

BufferMap::Place BufferMap::packedPlaceOf(Cell cell) const {
    // The first axis, from the halved one back, on which the bin isn't its own mirror holds its two parts.
    const Axes& axes = transform_.axes;
    const auto pairing = std::find_if(axes.rbegin(), axes.rend(), [&](int axis) {
        return cell[axis] != 0 && 2 * cell[axis] != transform_.shape[axis];
    });
    const bool mirrored = pairing != axes.rend() && 2 * cell[*pairing] > transform_.shape[*pairing];
    if (mirrored)
        cell = partnerOf(cell);
    for (auto axis = axes.rbegin(); axis != pairing; ++axis)
        cell[*axis] = cell[*axis] == 0 ? 0 : packedNyquist(layout_, transform_.shape[*axis]);
    if (pairing == axes.rend())
        return {offsetOf(cell)};
    const auto [real, imaginary] = packedPair(layout_, std::exchange(cell[*pairing], 0), transform_.shape[*pairing]);
    return {offsetOf(cell) + real * strides_[*pairing], offsetOf(cell) + imaginary * strides_[*pairing], mirrored};
}

BufferMap::Place BufferMap::placeOf(Cell cell) const {
    if (packed_)
        return packedPlaceOf(cell);
    const bool mirrored = cell[cutAxis_] >= elements_.shape()[cutAxis_];
    const Index offset = offsetOf(mirrored ? partnerOf(cell) : cell);
    if (numbersPerElement_ == 2)
        return {2 * offset, 2 * offset + 1, mirrored};
    return {offset, layout_ == Layout::Split ? offset + numbers_ / 2 : nowhere, mirrored};
}

BufferMap::Place BufferMap::placeOf(const Position& position) const {
    Cell cell{};
    std::ranges::copy(position, cell.begin());
    return placeOf(cell);
}

Slot BufferMap::slotOf(Index number) const {
    Slot slot = elements_.slotAt(number / numbersPerElement_);
    if (numbersPerElement_ == 2)
        slot.part = number % 2 == 0 ? Slot::Part::Real : Slot::Part::Imaginary;
    return slot;
}

Dataset readAs(const Array& values, const BufferMap& writer, const BufferMap& reader) {
    const Precision precision = values.precision();
    const Array typed =
        converted(values, writer.transform().kind == Kind::C2R ? realType(precision) : complexType(precision));
    return precision == Precision::Single ? readBuffer<float>(typed, writer, reader)
                                          : readBuffer<double>(typed, writer, reader);
}

} // namespace ffti
