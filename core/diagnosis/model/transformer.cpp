#include "core/diagnosis/model/transformer.h"

#include "core/diagnosis/model/columns.h"
#include "core/engines/fftw_plan.h"
#include "core/support/memory.h"
#include "core/support/parallel.h"

namespace ffti::causes {
namespace {

constexpr Index largestKeptPlan = 1 << 15;
constexpr Index mostKeptParts = 1 << 22;
constexpr Index smallestSinglePlan = 1 << 21;
constexpr Index partsInCache = 1 << 13;

/// Rows of `width` parts that lie `pitch` apart.
struct Rows {
    Index count = 1;
    Index width = 0;
    Index pitch = 0;
};

Rows rowsOf(const Form& form, bool padded) {
    if (!padded || form.complex)
        return {1, form.parts(), form.parts()};
    const Index width = form.shape.back();
    return {form.cells() / width, width, 2 * halfLength(width)};
}

/// The scale goes on the input, which is being copied anyway.
template <typename Real>
void readScaled(const View& input, Index first, Index count, double scale, Real* to) {
    std::array<double, 1024> block;
    for (Index done = 0; done < count; done += std::ssize(block)) {
        const Index length = std::min(count - done, std::ssize(block));
        input.read(first + done, {block.data(), block.data() + length});
#pragma omp simd
        for (Index i = 0; i < length; ++i)
            to[done + i] = static_cast<Real>(block[i] * scale);
    }
}

template <typename Real>
void fill(Real* to, const Rows& rows, const View& input, double scale) {
    forPieces(rows.count * rows.width, [&](Index begin, Index end) {
        for (Index first = begin; first < end;) {
            const Index column = first % rows.width;
            const Index count = std::min(end - first, rows.width - column);
            readScaled(input, first, count, scale, to + first / rows.width * rows.pitch + column);
            first += count;
        }
    });
}

/// Fills and transforms a few real rows at a time, while they are in the cache. Padding is left out.
template <typename Real>
void halveRows(Real* spectrum, const Rows& rows, const View& input, double scale) {
    const Index together = std::max<Index>(1, partsInCache / rows.width);
    const Index bunches = (rows.count + together - 1) / together;
    parallelFor(bunches, 4 * elementGrain / partsInCache, [&](Index begin, Index end) {
        ArrayBuilder<Real> samples({together, rows.width}, 0);
        ArrayBuilder<Real> bins({together, rows.pitch});
        const FftwPlan<Real> planned({Kind::R2C, {together, rows.width}, {1}}, samples.data(), bins.data());
        for (Index row = begin * together; row < std::min(end * together, rows.count); row += together) {
            const Index count = std::min(together, rows.count - row);
            readScaled(input, row * rows.width, count * rows.width, scale, samples.data());
            if (std::all_of(samples.data(), samples.data() + samples.size(), [](Real each) { return each == 0; })) {
                std::fill_n(spectrum + row * rows.pitch, count * rows.pitch, 0);
                continue;
            }
            planned.execute();
            std::copy_n(bins.data(), count * rows.pitch, spectrum + row * rows.pitch);
        }
    });
}

/// In one buffer where the plan allows it, since at these sizes memory counts.
template <typename Real>
Parts transformedOnce(const Transform& plan, const View& input, double scale) {
    const bool inPlace = !plan.isReal() || plan.halvedAxis() == plan.rank() - 1;
    const Form form = outputForm(plan);
    const Rows in = rowsOf(inputForm(plan), inPlace);
    const Rows out = rowsOf(form, inPlace);
    requireMemory(fftwWorkspaceBytes(plan, sizeof(Real)), plan.describe());
    ArrayBuilder<Real> result({out.count * out.pitch});
    ArrayBuilder<Real> separate({inPlace ? 0 : in.width});
    Real* source = inPlace ? result.data() : separate.data();
    const bool byRows = plan.kind == Kind::R2C && inPlace && in.width <= partsInCache;
    if (byRows)
        halveRows(source, in, input, scale);
    else
        fill(source, in, input, scale);
    // The axis that a real plan halves goes first on the way to the spectrum, and last on the way back.
    Transform alongHalved = plan;
    alongHalved.axes = {plan.halvedAxis()};
    const auto transformOthers = [&](Real* spectrum, const Shape& shape) {
        for (const int axis : plan.axes)
            if (!plan.isReal() || axis != plan.halvedAxis())
                transformAlong(spectrum, shape, axis, directionOf(plan));
    };
    if (plan.kind == Kind::C2R)
        transformOthers(source, plan.inputShape());
    if (plan.isReal() && !byRows)
        FftwPlan<Real>(alongHalved, source, result.data()).execute();
    if (plan.kind != Kind::C2R)
        transformOthers(result.data(), plan.outputShape());
    for (Index row = 1; row < out.count; ++row)
        std::copy_n(&result[row * out.pitch], out.width, &result[row * out.width]);
    const Precision precision = precisionOf(elementTypeOf<Real>);
    return Parts(
        result.finish().reinterpreted(form.shape, form.complex ? complexType(precision) : realType(precision)));
}

} // namespace

struct Transformer::Planned {
    explicit Planned(const Transform& transform)
        : input(inputForm(transform)), output(outputForm(transform)), plan(transform, input.data(), output.data()) {}

    PartsBuilder input;
    PartsBuilder output;
    FftwPlan<double> plan;
};

Transformer::Transformer() = default;
Transformer::~Transformer() = default;

Transformer::Planned& Transformer::keptPlan(const Transform& plan) {
    if (keptParts_ > mostKeptParts) {
        plans_.clear();
        keptParts_ = 0;
    }
    std::vector<Index> key{static_cast<Index>(plan.kind), plan.isInverse() ? 1 : 0, plan.rank()};
    key.insert(key.end(), plan.shape.begin(), plan.shape.end());
    key.insert(key.end(), plan.axes.begin(), plan.axes.end());
    auto& planned = plans_[key];
    if (!planned) {
        planned = std::make_unique<Planned>(plan);
        keptParts_ += planned->input.size();
        ++plansMade_;
    }
    return *planned;
}

Parts Transformer::transformed(const Transform& plan, const View& input, double scale) {
    const Form form = inputForm(plan);
    if (plan.axes.empty())
        return materialised(input, form);
    if (form.parts() >= smallestSinglePlan && plan.precision == Precision::Single)
        return transformedOnce<float>(plan, input, scale);
    if (form.parts() > largestKeptPlan)
        return transformedOnce<double>(plan, input, scale);

    Planned& planned = keptPlan(plan);
    copyParts(input, planned.input.data(), planned.input.size());
    planned.plan.execute();
    PartsBuilder result(outputForm(plan));
    for (Index part = 0; part < result.size(); ++part)
        result[part] = planned.output[part] * scale;
    return result.finish();
}

Run Transformer::run(const Transform& plan, const View& input) {
    Parts result = transformed(plan, input, plan.scale());
    const double rms = rmsOf(result);
    return {std::move(result), rms};
}

Run Transformer::run(const Program& program, const Parts& input) {
    const View given{&input, program.inputSteps(), View::Holes::Filled};
    if (program.kernel() == nullptr)
        return run(program.plan(), given);
    Parts result = runKernel(*program.kernel(), program.plan(), given);
    const double rms = rmsOf(result);
    return {std::move(result), rms};
}

Parts Transformer::runBackwards(const Transform& plan, const View& result) {
    return transformed(plan.inverted(), result, 1 / (plan.scale() * static_cast<double>(plan.length())));
}

} // namespace ffti::causes
