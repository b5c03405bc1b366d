#include "core/diagnosis/model/kernel.h"

#include "core/diagnosis/model/columns.h"
#include "core/support/parallel.h"

namespace ffti::causes {
namespace {

using Cells = ArrayBuilder<Complex>;

Cells wholeInput(const Transform& plan, const View& input) {
    Cells cells(plan.shape);
    const Indexer grid(plan.shape);
    const Bins bins(plan);
    parallelFor(cells.size(), elementGrain, [&](Index begin, Index end) {
        for (Index cell = begin; cell < end; ++cell) {
            const Origin origin = plan.kind == Kind::C2R ? bins[grid.cell(cell)] : Origin{cell};
            const Complex value = input.cell(origin.cell, plan.kind != Kind::R2C);
            cells[cell] = {value.real(), origin.imaginary * value.imag()};
        }
    });
    return cells;
}

/// Transforms each line along the axis. Its first values go to `to`, which may be `from` or have a shorter axis.
void transformLines(Cells& from, const Shape& shape, int axis, const stages::LineTransform& transform, Cells& to) {
    const Index length = shape[axis];
    const Index stride = stridesOf(shape)[axis];
    const Index lines = elementCount(shape) / length;
    const Index kept = to.size() / lines;
    parallelFor(lines, std::max<Index>(1, elementGrain / length), [&](Index begin, Index end) {
        stages::Line line(length);
        for (Index number = begin; number < end; ++number) {
            const Index block = number / stride;
            for (Index n = 0; n < length; ++n)
                line[n] = from[(block * length + n) * stride + number % stride];
            line = transform(line);
            for (Index k = 0; k < kept; ++k)
                to[(block * kept + k) * stride + number % stride] = line[k];
        }
    });
}

/// The half spectrum of each real row, without a complex copy of the whole input.
Cells halvedRows(const Transform& plan, const View& input, const stages::LineTransform& transform) {
    Cells half(plan.halfShape());
    const Index length = plan.shape.back();
    const Index kept = halfLength(length);
    parallelFor(half.size() / kept, std::max<Index>(1, elementGrain / length), [&](Index begin, Index end) {
        std::vector<double> samples(length);
        stages::Line line;
        for (Index row = begin; row < end; ++row) {
            input.read(row * length, samples);
            line.assign(samples.begin(), samples.end());
            std::copy_n(transform(line).begin(), kept, &half[row * kept]);
        }
    });
    return half;
}

/// A real input, transformed along the axis that the plan halves.
Cells halved(const Kernel& kernel, const Transform& plan, const View& input) {
    const int axis = plan.halvedAxis();
    const Index length = plan.shape[axis];
    const auto transform = has(kernel.axes, axis) ? kernel.transformOf(length, -1) : stages::rightDft(length, -1);
    if (axis == plan.rank() - 1)
        return halvedRows(plan, input, transform);
    Cells whole = wholeInput(plan, input);
    Cells half(plan.halfShape());
    transformLines(whole, plan.shape, axis, transform, half);
    return half;
}

} // namespace

Parts runKernel(const Kernel& kernel, const Transform& plan, const View& input) {
    const bool halves = plan.kind == Kind::R2C;
    Cells cells = halves ? halved(kernel, plan, input) : wholeInput(plan, input);
    const Shape shape = halves ? plan.halfShape() : plan.shape;
    for (const int axis : Axes(plan.axes.rbegin() + (halves ? 1 : 0), plan.axes.rend())) {
        if (has(kernel.axes, axis))
            transformLines(cells, shape, axis, kernel.transformOf(shape[axis], signOf(plan)), cells);
        else
            transformAlong(reinterpret_cast<double*>(cells.data()), shape, axis, directionOf(plan));
    }
    const double scale = plan.scale();
    if (plan.kind != Kind::C2R) {
        for (Index cell = 0; cell < cells.size() && scale != 1; ++cell)
            cells[cell] *= scale;
        return Parts(cells.finish());
    }
    PartsBuilder result(outputForm(plan));
    for (Index cell = 0; cell < cells.size(); ++cell)
        result[cell] = scale * cells[cell].real();
    return result.finish();
}

} // namespace ffti::causes
