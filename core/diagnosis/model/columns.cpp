#include "core/diagnosis/model/columns.h"

#include "core/array/array.h"
#include "core/engines/fftw_plan.h"
#include "core/support/parallel.h"

namespace ffti::causes {
namespace {

/// So many neighbouring lines use every value of the cache lines that they touch.
constexpr Index linesInBundle = 8;
/// A bundle of longer lines no longer fits the cache.
constexpr Index longestBundledLine = 8192;
/// The processor doesn't foresee steps as long as a row.
constexpr Index rowsFetchedAhead = 16;
constexpr Index cellsPerPlan = 1 << 18;

/// Transforms a few neighbouring lines at a time, whose values lie `stride` apart.
template <typename Real>
class Bundle {
public:
    using Cell = std::complex<Real>;

    Bundle(Index length, Index stride, Direction direction)
        : length_(length), stride_(stride), lines_({linesInBundle, length}, Cell()), results_({linesInBundle, length}),
          plan_({Kind::C2C, {linesInBundle, length}, {1}, direction}, reinterpret_cast<Real*>(lines_.data()),
                reinterpret_cast<Real*>(results_.data())) {}

    void transform(Cell* first, Index count) {
        for (Index n = 0; n < length_; ++n) {
            __builtin_prefetch(&first[std::min(n + rowsFetchedAhead, length_ - 1) * stride_ + count - 1]);
            for (Index line = 0; line < count; ++line)
                lines_[line * length_ + n] = first[n * stride_ + line];
        }
        plan_.execute();
        for (Index n = 0; n < length_; ++n)
            for (Index line = 0; line < count; ++line)
                first[n * stride_ + line] = results_[line * length_ + n];
    }

private:
    Index length_;
    Index stride_;
    ArrayBuilder<Cell> lines_;
    ArrayBuilder<Cell> results_;
    FftwPlan<Real> plan_;
};

} // namespace

template <typename Real>
void transformAlong(Real* parts, const Shape& shape, int axis, Direction direction) {
    const Index length = shape[axis];
    const Index stride = stridesOf(shape)[axis];
    const Index cells = elementCount(shape);
    if (stride < linesInBundle || length > longestBundledLine || cells < cellsPerPlan)
        return FftwPlan<Real>({Kind::C2C, shape, {axis}, direction}, parts, parts).execute();

    const Index bundlesInBlock = (stride + linesInBundle - 1) / linesInBundle;
    const Index blocks = cells / (length * stride);
    parallelFor(blocks * bundlesInBlock, cellsPerPlan / (linesInBundle * length), [&](Index begin, Index end) {
        Bundle<Real> bundle(length, stride, direction);
        for (Index number = begin; number < end; ++number) {
            const Index column = number % bundlesInBlock * linesInBundle;
            const Index first = number / bundlesInBlock * length * stride + column;
            bundle.transform(reinterpret_cast<std::complex<Real>*>(parts) + first,
                             std::min(linesInBundle, stride - column));
        }
    });
}

template void transformAlong(float*, const Shape&, int, Direction);
template void transformAlong(double*, const Shape&, int, Direction);

} // namespace ffti::causes
