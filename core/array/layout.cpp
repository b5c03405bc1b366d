#include "core/array/layout.h"

#include "core/array/buffer_layout.h"
#include "core/array/cells.h"
#include "core/array/half_spectrum.h"
#include "core/array/operations.h"

#include <cmath>

namespace ffti {
namespace {

/// The values as a flat buffer of the layout's own elements.
Dataset asBuffer(const Dataset& stored, const BufferLayout& buffer, const Storage& storage,
                 const Transform& transform) {
    const Array& values = stored.values;
    const Shape flat{buffer.size()};
    const bool holdsParts = !buffer.isComplex() && (transform.kind != Kind::C2R || storage.layout == Layout::Padded);
    std::optional<Dataset> fitted;
    if (hasGaps(stored) && values.rank() > 1) {
        Shape grid = buffer.shape();
        if (storage.order == Order::ColumnMajor)
            std::ranges::reverse(grid);
        fitted = holdsParts && values.isComplex() ? std::nullopt : withGapsFilled(stored, grid);
    } else if (values.isComplex() && holdsParts) {
        fitted = hasGaps(stored) ? std::nullopt : std::optional(splitIntoParts(stored, {2 * values.size()}));
    } else if (!values.isComplex() && buffer.isComplex() && !hasGaps(stored) && values.size() == 2 * buffer.size()) {
        fitted = joinInterleavedParts(stored, flat);
    } else {
        fitted = stored;
    }
    if (fitted)
        fitted = filling(*fitted, flat, Order::RowMajor);
    if (!fitted)
        throw Error("{} has {} {} values, but the {} layout of {} has {} {} ones ({}): correct the layout or the shape",
                    stored.name.empty() ? "the result" : stored.name, values.size(),
                    values.isComplex() ? "complex" : "real", nameOf(storage.layout), transform.describe(),
                    buffer.size(), buffer.isComplex() ? "complex" : "real", formatShape(buffer.shape()));
    return *fitted;
}

/// Collects each bin from the slots that hold its parts, or its mirror's.
Dataset gathered(const Dataset& flat, const BufferLayout& buffer, const Transform& transform) {
    const Shape shape = transform.outputShape();
    ArrayBuilder<Complex> bins(shape, 0);
    ArrayBuilder<double> digits(flat.printing ? shape : Shape{0}, 0);
    for (Index offset = 0; offset < buffer.size(); ++offset) {
        const Slot slot = buffer.slotAt(offset);
        const double value = flat.values.at(offset).real();
        const auto put = [&](const Position& bin, double imaginarySign) {
            if (!contains(shape, bin))
                return;
            const Index at = offsetOf(bin, shape);
            if (slot.part == Slot::Part::Imaginary)
                bins[at].imag(imaginarySign * value);
            else
                bins[at].real(value);
            if (flat.printing)
                digits[at] = coarserDigit(digits[at], flat.printing->lastDigit.values<double>()[offset]);
        };
        put(slot.bin, 1);
        if (buffer.isPacked())
            put(conjugatePartner(slot.bin, transform), -1);
    }
    Dataset result = flat;
    result.values = converted(bins.finish(), complexType(flat.values.precision()));
    if (result.printing)
        result.printing->lastDigit = digits.finish();
    return result;
}

Dataset rearranged(Dataset flat, const BufferLayout& buffer, const Storage& storage, const Transform& transform) {
    if (buffer.isPacked() || (storage.layout == Layout::Padded && transform.kind == Kind::R2C))
        return gathered(flat, buffer, transform);
    if (storage.layout == Layout::Split)
        flat = joinSplitParts(flat, {buffer.size() / 2});
    if (transform.kind != Kind::C2R)
        flat.values = converted(flat.values, complexType(flat.values.precision()));

    Transform halving = transform;
    if (storage.layout == Layout::HalfFirst)
        std::ranges::sort(halving.axes, std::greater());
    const Shape shape = transform.outputShape();
    const bool lacksBins = buffer.shape()[halving.halvedAxis()] < shape[halving.halvedAxis()];
    return withCellsMoved(filling(flat, buffer.shape(), storage.order).value(), [&](const Array& cells) {
        return resized(lacksBins ? fullSpectrum(cells, halving) : cells, shape);
    });
}

} // namespace

Dataset onLogicalBins(const Dataset& stored, const Storage& storage, const Transform& transform) {
    if (!std::isfinite(storage.scale) || storage.scale == 0)
        throw Error("a result's scale can't be {}: give the factor that its values carry", storage.scale);
    const BufferLayout buffer(transform, storage.layout, storage.order);
    Dataset result = rearranged(asBuffer(stored, buffer, storage, transform), buffer, storage, transform);

    Transform theirs = transform;
    theirs.norm = storage.norm.value_or(transform.norm);
    const double factor = transform.scale() / (theirs.scale() * storage.scale);
    result.values = scaled(result.values, factor);
    if (result.printing)
        result.printing->lastDigit = scaled(result.printing->lastDigit, std::abs(factor));
    return result;
}

} // namespace ffti
