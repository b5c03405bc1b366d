#include "core/diagnosis/model/transformer.h"

#include "core/engines/fftw_plan.h"
#include "core/support/memory.h"
#include "core/support/parallel.h"

namespace ffti::causes {
namespace {

constexpr Index largestKeptPlan = 1 << 15;
constexpr Index mostKeptParts = 1 << 22;
constexpr Index smallestSinglePlan = 1 << 21;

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
void fill(Real* to, const Rows& rows, const View& input, double scale) {
    forPieces(rows.count * rows.width, [&](Index begin, Index end) {
        std::array<double, 1024> block;
        for (Index first = begin; first < end;) {
            const Index column = first % rows.width;
            const Index count = std::min({end - first, rows.width - column, std::ssize(block)});
            input.read(first, {block.data(), block.data() + count});
            Real* row = to + first / rows.width * rows.pitch + column;
#pragma omp simd
            for (Index i = 0; i < count; ++i)
                row[i] = static_cast<Real>(block[i] * scale);
            first += count;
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
    const FftwPlan<Real> planned(plan, source, result.data());
    fill(source, in, input, scale);
    planned.execute();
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
