#include "core/libraries/code/unpacking.h"

namespace ffti::libraries {
namespace {

using operation::PackedFormat;
using Source = BlockCopy::Source;

/// How many bins of a real row have an imaginary part, up to their mirrors.
Index complexBins(Index length) {
    return (length - 1) / 2;
}

/// Where a packed row keeps the Nyquist bin of an even length, and the parts of bins 1 to complexBins.
struct PackedRow {
    Index nyquist = 0;
    Range real;
    Range imaginary;
};

PackedRow packedRow(PackedFormat format, Index length) {
    const Index count = complexBins(length);
    if (format == PackedFormat::Halfcomplex)
        return {length / 2, {1, count, 1}, {length - 1, count, -1}};
    if (format == PackedFormat::Perm && length % 2 == 0)
        return {1, {2, count, 2}, {3, count, 2}};
    return {length - 1, {1, count, 2}, {2, count, 2}};
}

Block with(Block block, int axis, const Range& range) {
    block[axis] = range;
    return block;
}

/// Unpacks the block `from` along one axis into the block `to`.
std::vector<BlockCopy> rowCopies(PackedFormat format, int axis, Index length, const Block& to, const Block& from) {
    const PackedRow row = packedRow(format, length);
    std::vector<BlockCopy> copies{{with(to, axis, {0}), Source::Reals, with(from, axis, {0}), {}}};
    if (complexBins(length) > 0)
        copies.push_back({with(to, axis, {1, complexBins(length)}), Source::Parts, with(from, axis, row.real),
                          with(from, axis, row.imaginary)});
    if (length % 2 == 0)
        copies.push_back({with(to, axis, {length / 2}), Source::Reals, with(from, axis, {row.nyquist}), {}});
    return copies;
}

/// OpenCV's edge columns are spectra of real columns, so they are packed in turn, and hold half their bins.
std::vector<BlockCopy> edgeCopies(const Transform& transform) {
    const int halved = transform.halvedAxis();
    const Index columns = transform.shape[halved];
    const Index edges = columns % 2 == 0 ? 2 : 1;
    const Block to{{halved, {0, edges, columns / 2}}};
    const Block from{{halved, {0, edges, columns - 1}}};

    const int axis = transform.axes.front();
    const Index rows = transform.shape[axis];
    std::vector<BlockCopy> copies = rowCopies(PackedFormat::Pack, axis, rows, to, from);
    if (const Index count = complexBins(rows); count > 0)
        copies.push_back(
            {with(to, axis, {rows - count, count}), Source::Conjugates, with(to, axis, {count, count, -1}), {}});
    return copies;
}

} // namespace

std::vector<BlockCopy> copiesOf(const operation::Unpack& unpack) {
    const Transform& transform = unpack.transform;
    const int halved = transform.halvedAxis();
    std::vector<BlockCopy> copies = rowCopies(unpack.format, halved, transform.shape[halved], {}, {});
    if (unpack.format != PackedFormat::OpenCv || transform.axes.size() == 1)
        return copies;

    std::erase_if(copies, [](const BlockCopy& copy) { return copy.source == Source::Reals; });
    const std::vector<BlockCopy> edges = edgeCopies(transform);
    copies.insert(copies.end(), edges.begin(), edges.end());
    return copies;
}

} // namespace ffti::libraries
