#include "core/diagnosis/model/transformer.h"

#include "core/engines/fftw_plan.h"
#include "core/support/memory.h"

namespace ffti::causes {
namespace {

constexpr Index largestKeptPlan = 1 << 15;
constexpr Index mostKeptParts = 1 << 22;

void copyScaled(const double* from, double* to, Index count, double scale) {
    forPieces(count, [=](Index begin, Index end) {
        for (Index part = begin; part < end; ++part)
            to[part] = from[part] * scale;
    });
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

Parts Transformer::transformed(const Transform& plan, const View& input, double scale, Parts* inputCopy) {
    const Form form = inputForm(plan);
    if (plan.axes.empty())
        return materialised(input, form);
    if (form.parts() > largestKeptPlan) {
        requireMemory(fftwWorkspaceBytes(plan, sizeof(double)), plan.describe());
        Planned planned(plan);
        copyParts(input, planned.input.data(), planned.input.size());
        if (inputCopy != nullptr && plan.kind == Kind::C2R)
            *inputCopy = materialised(input, form);
        planned.plan.execute();
        if (inputCopy != nullptr && plan.kind != Kind::C2R)
            *inputCopy = planned.input.finish();
        if (scale != 1)
            copyScaled(planned.output.data(), planned.output.data(), planned.output.size(), scale);
        return planned.output.finish();
    }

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
        keptParts_ += form.parts();
        ++plansMade_;
    }
    copyParts(input, planned->input.data(), planned->input.size());
    if (inputCopy != nullptr) {
        PartsBuilder copy(form);
        std::copy_n(planned->input.data(), copy.size(), copy.data());
        *inputCopy = copy.finish();
    }
    planned->plan.execute();
    PartsBuilder result(outputForm(plan));
    copyScaled(planned->output.data(), result.data(), result.size(), scale);
    return result.finish();
}

Run Transformer::run(const Transform& plan, const View& input) {
    Run run;
    run.result = transformed(plan, input, plan.scale(), &run.input);
    if (plan.axes.empty())
        run.input = run.result;
    run.rms = rmsOf(run.result);
    return run;
}

Parts Transformer::runBackwards(const Transform& plan, const View& result) {
    return transformed(plan.inverted(), result, 1 / (plan.scale() * static_cast<double>(plan.length())), nullptr);
}

} // namespace ffti::causes
