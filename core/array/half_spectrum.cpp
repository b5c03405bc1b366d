#include "core/array/half_spectrum.h"

#include "core/support/parallel.h"

namespace ffti {

Position conjugatePartner(const Position& bin, const Transform& transform) {
    Position partner = bin;
    for (const int axis : transform.axes)
        partner[axis] = wrapped(-bin[axis], transform.shape[axis]);
    return partner;
}

std::vector<Index> hermitianEdges(const Transform& transform) {
    const Index length = transform.shape[transform.halvedAxis()];
    return length % 2 == 0 ? std::vector<Index>{0, length / 2} : std::vector<Index>{0};
}

Array fullSpectrum(const Array& half, const Transform& transform) {
    const Shape& shape = transform.shape;
    const int last = transform.rank() - 1;
    const int halved = transform.halvedAxis();
    const Index width = shape[last];
    const bool mirrorsRows = transform.transforms(last);
    return half.visit([&]<typename T>(std::span<const T> stored) {
        ArrayBuilder<T> full(shape);
        parallelFor(full.size() / width, 1 + elementGrain / width, [&](Index begin, Index end) {
            for (Index row = begin; row < end; ++row) {
                const Position start = positionOf(row * width, shape);
                const Index kept = start[halved] < half.shape()[halved] ? half.shape()[last] : 0;
                T* out = &full[row * width];
                if (kept > 0)
                    std::copy_n(&stored[offsetOf(start, half.shape())], kept, out);
                const Index mirror = offsetOf(conjugatePartner(start, transform), half.shape());
                for (Index column = kept; column < width; ++column)
                    out[column] = elementCast<T>(
                        std::conj(stored[mirror + (mirrorsRows && column > 0 ? width - column : column)]));
            }
        });
        return full.finish();
    });
}

} // namespace ffti
