#include "core/diagnosis/model/buffer.h"

#include "core/analysis/norms.h"
#include "core/support/parallel.h"

#include <cmath>

namespace ffti::causes {

namespace {

constexpr std::size_t shortestBlock = 32;

bool computes(const Step* step) {
    return static_cast<bool>(step->compute);
}

/// Fills the block with the sources of the parts from `first` on, in a base of that size.
void traceBlock(std::span<Source> block, Index first, std::span<const Step* const> steps, Index baseSize) {
    const auto cutAt = [block](Index size) {
        for (Source& each : block)
            if (each.part >= size)
                each = {Source::unscored, 0};
    };
    for (Source& each : block)
        each = {first++};
    for (std::size_t level = steps.size(); level-- > 0;) {
        const Step& step = *steps[level];
        cutAt(step.size);
        if (step.trace)
            step.trace(block);
    }
    cutAt(baseSize);
}

} // namespace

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

void Parts::read(Index first, std::span<double> to) const {
    if (doubles_ != nullptr) {
        std::copy_n(doubles_ + first, to.size(), to.data());
        return;
    }
    const float* from = floats_ + first;
    const std::size_t count = to.size();
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i)
        to[i] = from[i];
}

void View::read(Index first, std::span<double> to) const {
    if (to.empty())
        return;
    const Index end = first + std::ssize(to);
    if (steps.empty() && end <= base->size())
        return base->read(first, to);
    if (!steps.empty() && end <= steps.back()->size) {
        const Step& last = *steps.back();
        const View before{base, steps.first(steps.size() - 1), holes, negligible};
        if (last.computeBlock)
            return last.computeBlock(before, first, to);
        if (!last.source && !last.compute)
            return before.read(first, to);
    }
    if (to.size() < shortestBlock || std::ranges::any_of(steps, computes)) {
        for (Index part = first; part < end; ++part)
            to[part - first] = (*this)[part];
        return;
    }
    std::array<Source, 256> sources;
    for (std::size_t done = 0; done < to.size(); done += sources.size()) {
        const std::span block(sources.data(), std::min(sources.size(), to.size() - done));
        traceBlock(block, first + static_cast<Index>(done), steps, base->size());
        for (std::size_t i = 0; i < block.size(); ++i) {
            const auto [part, factor] = block[i];
            if (part >= 0)
                to[done + i] = factor * (*base)[part];
            else
                to[done + i] = part == Source::constant || holes == Holes::Filled ? factor : notANumber;
        }
    }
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
    forPieces(count, [&](Index begin, Index end) { view.read(begin, {to + begin, to + end}); });
}

Parts materialised(const View& view, const Form& form) {
    PartsBuilder result(form);
    copyParts(view, result.data(), result.size());
    return result.finish();
}

std::optional<Parts> tracedBack(const View& after, Index count, std::span<const Step* const> steps,
                                const Form& before) {
    // The last step that computes splits the way back in two.
    for (std::size_t level = steps.size(); level-- > 0;) {
        const Step& step = *steps[level];
        if (!step.compute)
            continue;
        const auto later =
            step.uncompute ? tracedBack(after, count, steps.subspan(level + 1), step.form) : std::nullopt;
        if (!later)
            return std::nullopt;
        const Step undoing(step.form, step.uncompute);
        const Steps back{&undoing};
        return tracedBack({&*later, back}, step.size, steps.first(level), before);
    }
    PartsBuilder result(before, notANumber);
    std::vector<Source> sources(std::min<Index>(count, 1024));
    for (Index first = 0; first < count; first += std::ssize(sources)) {
        const std::span block(sources.data(), std::min(std::ssize(sources), count - first));
        traceBlock(block, first, steps, result.size());
        for (Index i = 0; i < std::ssize(block); ++i)
            if (const auto [part, factor] = block[i]; part >= 0 && factor != 0 && std::isnan(result[part]))
                result[part] = after[first + i] / factor;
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
