#include "core/diagnosis/model/kernel.h"

#include "core/engines/fftw_plan.h"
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

void transformRightly(Cells& cells, const Shape& shape, int axis, bool inverse) {
    const Transform pass{Kind::C2C, shape, {axis}, inverse ? Direction::Inverse : Direction::Forward};
    auto* parts = reinterpret_cast<double*>(cells.data());
    FftwPlan<double>(pass, parts, parts).execute();
}

} // namespace

Parts runKernel(const Kernel& kernel, const Transform& plan, const View& input) {
    Cells cells = wholeInput(plan, input);
    Shape shape = plan.shape;
    for (const int axis : Axes(plan.axes.rbegin(), plan.axes.rend())) {
        const Index length = shape[axis];
        const bool halves = plan.kind == Kind::R2C && axis == plan.halvedAxis();
        const bool isOwn = has(kernel.axes, axis);
        if (halves) {
            const auto transform = isOwn ? kernel.transformOf(length, -1) : stages::rightDft(length, -1);
            Cells half(plan.halfShape());
            transformLines(cells, shape, axis, transform, half);
            cells = std::move(half);
            shape = plan.halfShape();
        } else if (isOwn) {
            transformLines(cells, shape, axis, kernel.transformOf(length, signOf(plan)), cells);
        } else {
            transformRightly(cells, shape, axis, plan.isInverse());
        }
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
