#include "core/diagnosis/model/kernel.h"

#include "core/support/parallel.h"

#include <ranges>

namespace ffti::causes {
namespace {

ArrayBuilder<Complex> wholeInput(const Transform& plan, const View& input) {
    ArrayBuilder<Complex> cells(plan.shape);
    const Indexer grid(plan.shape);
    const Bins bins(plan);
    for (Index cell = 0; cell < cells.size(); ++cell) {
        const Origin origin = plan.kind == Kind::C2R ? bins[grid.cell(cell)] : Origin{cell};
        const Complex value = input.cell(origin.cell, plan.kind != Kind::R2C);
        cells[cell] = {value.real(), origin.imaginary * value.imag()};
    }
    return cells;
}

void transformLines(ArrayBuilder<Complex>& cells, Index length, Index stride, const stages::LineTransform& transform) {
    parallelFor(cells.size() / length, std::max<Index>(1, elementGrain / length), [&](Index begin, Index end) {
        stages::Line line(length);
        for (Index number = begin; number < end; ++number) {
            const Index start = number / stride * stride * length + number % stride;
            for (Index n = 0; n < length; ++n)
                line[n] = cells[start + n * stride];
            line = transform(line);
            for (Index k = 0; k < length; ++k)
                cells[start + k * stride] = line[k];
        }
    });
}

} // namespace

Parts runKernel(const Kernel& kernel, const Transform& plan, const View& input) {
    ArrayBuilder<Complex> cells = wholeInput(plan, input);
    for (const int axis : plan.axes | std::views::reverse) {
        const Index length = plan.shape[axis];
        const auto transform =
            has(kernel.axes, axis) ? kernel.transformOf(length, signOf(plan)) : stages::rightDft(length, signOf(plan));
        transformLines(cells, length, stridesOf(plan.shape)[axis], transform);
    }
    const Form form = outputForm(plan);
    const Indexer whole(plan.shape);
    const Indexer kept(form.shape);
    const double scale = plan.scale();
    PartsBuilder result(form);
    for (Index cell = 0; cell < kept.size(); ++cell) {
        const Complex value = scale * cells[whole.offset(kept.cell(cell))];
        result[cell * form.width()] = value.real();
        if (form.complex)
            result[2 * cell + 1] = value.imag();
    }
    return result.finish();
}

} // namespace ffti::causes
