#include "core/diagnosis/model/buffer.h"

#include "core/analysis/norms.h"
#include "core/support/parallel.h"

#include <cmath>

namespace ffti::causes {

Form inputForm(const Transform& plan) {
    return {plan.inputShape(), plan.kind != Kind::R2C};
}

Form outputForm(const Transform& plan) {
    return {plan.outputShape(), plan.kind != Kind::C2R};
}

Parts::Parts(Array array) : array_(std::move(array)), size_(array_.size() * (array_.isComplex() ? 2 : 1)) {
    if (array_.precision() == Precision::Double)
        doubles_ = reinterpret_cast<const double*>(array_.bytes().data());
    else
        floats_ = reinterpret_cast<const float*>(array_.bytes().data());
}

Parts PartsBuilder::finish() {
    return Parts(
        values_.finish().reinterpreted(form_.shape, form_.complex ? ElementType::Complex128 : ElementType::Float64));
}

void forPieces(Index count, const std::function<void(Index, Index)>& body) {
    if (count <= elementGrain)
        body(0, count);
    else
        parallelFor(count, elementGrain, body);
}

void copyParts(const View& view, double* to, Index count) {
    forPieces(count, [&](Index begin, Index end) {
        for (Index part = begin; part < end; ++part)
            to[part] = view[part];
    });
}

Parts materialised(const View& view, const Form& form) {
    PartsBuilder result(form);
    copyParts(view, result.data(), result.size());
    return result.finish();
}

std::optional<Parts> tracedBack(const View& after, Index count, std::span<const Step* const> steps,
                                const Form& before) {
    if (std::ranges::any_of(steps, [](const Step* step) { return static_cast<bool>(step->compute); }))
        return std::nullopt;
    PartsBuilder result(before, notANumber);
    for (Index part = 0; part < count; ++part) {
        Source from{part};
        for (auto step = steps.rbegin(); step != steps.rend() && from.part >= 0; ++step) {
            if (from.part >= (*step)->size) {
                from.part = Source::unscored;
            } else if ((*step)->source) {
                const Source next = (*step)->source(from.part);
                from = {next.part, from.factor * next.factor};
            }
        }
        if (from.part >= 0 && from.part < result.size() && from.factor != 0 && std::isnan(result[from.part]))
            result[from.part] = after[part] / from.factor;
    }
    return result.finish();
}

double rmsOf(const Parts& parts) {
    if (parts.size() <= elementGrain) {
        double sum = 0;
        for (Index part = 0; part < parts.size(); ++part)
            sum += parts[part] * parts[part];
        if (std::isfinite(sum) && sum > 1e-250)
            return std::sqrt(sum / static_cast<double>(parts.size()));
    }
    return measureError(parts.array(), parts.array()).baselineRms / (parts.array().isComplex() ? std::sqrt(2.0) : 1);
}

} // namespace ffti::causes
