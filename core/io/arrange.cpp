#include "core/io/arrange.h"

#include "core/array/cells.h"
#include "core/array/operations.h"

namespace ffti {
namespace {

/// The axis that holds both parts is halved, and dropped if nothing else is left of it.
Shape pairedShape(Shape shape, Pairing pairing) {
    const Index count = elementCount(shape);
    const auto axis = pairing == Pairing::Split ? shape.begin() : shape.end() - 1;
    if (*axis % 2 != 0 || count == 2)
        return {count / 2};
    if ((*axis /= 2) == 1)
        shape.erase(axis);
    return shape;
}

Dataset paired(const Dataset& parts, Pairing pairing) {
    const Shape& shape = parts.values.shape();
    if (parts.values.size() % 2 != 0)
        throw Error("its {} numbers can't pair up as real and imaginary parts: the count is odd", parts.values.size());
    // Rows that were left out do no harm to the pairs within a row.
    const auto splitsPairs = [&](const Gap& gap) {
        return pairing == Pairing::Split || gap.axis == rankOf(shape) - 1 || shape.back() % 2 != 0;
    };
    if (hasGaps(parts) && std::ranges::any_of(parts.printing->gaps, splitsPairs))
        throw Error("its numbers can't pair up across an ellipsis: print all of them");
    return (pairing == Pairing::Split ? joinSplitParts : joinInterleavedParts)(parts, pairedShape(shape, pairing));
}

Dataset shaped(const Dataset& dataset, const Shape& shape, Order order) {
    if (auto filled = filling(dataset, shape, order))
        return *filled;
    const std::string cause = fmt::format("its {} values don't fill the shape {}, which takes {}",
                                          formatShape(dataset.values.shape()), formatShape(shape), elementCount(shape));
    if (!dataset.values.isComplex() && dataset.values.size() == 2 * elementCount(shape))
        throw ReadError(Error("{}", cause), {"if they are real and imaginary parts", ReadSetting::PartPairing});
    throw Error("{}: correct the shape", cause);
}

bool isFollowed(const ReadRemedy& remedy, const ReadOptions& options) {
    switch (remedy.setting) {
    case ReadSetting::ArrayShape:
        return options.shape.has_value();
    case ReadSetting::FillOrder:
        return remedy.value == nameOf(options.order);
    case ReadSetting::PartPairing:
        return remedy.value == nameOf(options.pairing);
    default:
        return false;
    }
}

} // namespace

FoundArray arranged(FoundArray found, const ReadOptions& options) {
    std::erase_if(found.notes, [&](const ReadNote& note) { return note.remedy && isFollowed(*note.remedy, options); });
    Dataset& dataset = found.dataset;
    if (dataset.values.rank() == 0)
        dataset = shaped(dataset, {1}, Order::RowMajor);
    if ((options.pairing == Pairing::Interleaved || options.pairing == Pairing::Split) && !dataset.values.isComplex())
        dataset = paired(dataset, options.pairing);
    else if (options.pairing == Pairing::Split)
        found.notes.push_back({"The values are complex already, so the pairing was not applied."});

    const Shape own = dataset.values.shape();
    if (options.shape) {
        dataset = shaped(dataset, *options.shape, options.order);
    } else if (options.order == Order::ColumnMajor && rankOf(own) > 1) {
        dataset = withAxesReversed(dataset);
        found.notes.push_back(
            {fmt::format("Column-major with no shape given: the axes of {} were reversed.", formatShape(own))});
    }
    if (const Shape& shape = dataset.values.shape(); rankOf(shape) > maxRank)
        throw ReadError(
            Error("its shape {} has {} axes, and the limit is {}", formatShape(shape), shape.size(), maxRank),
            {"to fold them", ReadSetting::ArrayShape});
    return found;
}

} // namespace ffti
