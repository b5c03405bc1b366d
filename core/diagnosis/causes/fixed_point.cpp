#include "core/diagnosis/fit/counts.h"
#include "core/diagnosis/fit/proportion.h"

#include <cmath>

// Forms:
//   output-counts (factor, count, error, counts)   The result times the factor, in multiples of `count`. It is right
//                                                  to this relative error, which is so many counts in RMS.
namespace ffti::causes::fixed_point {
namespace {

Offers offer(const Setting&) {
    return {};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    if (mistake.form != "output-counts" || !std::isnormal(factor) || !(numberAt(mistake, 2) > 0))
        return std::nullopt;
    Step step(setting.form, [factor](Index part) { return Source{part, factor}; });
    step.gain = std::abs(factor);
    step.looseness = 1.01 * numberAt(mistake, 2);
    if (factor == 1)
        return Effect{.output = step, .nature = Nature::Rounding, .describesOnly = true};
    return Effect{.output = step, .nature = Nature::Scale, .choices = 64};
}

/// Integer routines scale by shifts, or divide by each stage's radix.
double nearestScaling(double factor, const Transform& plan) {
    const auto length = static_cast<double>(plan.length());
    double best = 1;
    for (const double base : {1.0, 1 / length, length}) {
        const double scaling = base * std::exp2(std::round(std::log2(factor / base)));
        if (std::abs(std::log(scaling / factor)) < std::abs(std::log(best / factor)))
            best = scaling;
    }
    return best;
}

/// Where the right values are whole counts themselves, integer arithmetic has nothing to round.
bool needsRounding(const Trial& trial, double count) {
    const auto& values = trial.fit().informative;
    const auto isFraction = [count](const Residual& each) {
        return std::abs(std::remainder(each.predicted / count, 1)) > 0.01;
    };
    return 4 * std::ranges::count_if(values, isFraction) > std::ssize(values);
}

Offers infer(const Trial& trial) {
    const auto count = countOf(trial.observed());
    if (!count || trial.program().length() > 1 || trial.allowance().rms == 0)
        return {};
    const auto proportion = proportionOf(trial);
    if (!proportion || proportion->residual > largestAgreement || !(proportion->factor.real() > 0))
        return {};
    const Transform& plan = trial.program().plan();
    const double factor = nearestScaling(proportion->factor.real(), plan);
    const auto program = trial.program().with(causeNamed("fixed-point"), {"output-counts", {factor, *count, 1e-30, 0}});
    if (!program)
        return {};
    const Trial scaled = trial.with(*program);
    const Fit& fit = scaled.fit();
    const double tolerance = toleranceOf(NumberFormat::Q15, plan, *count, scaled.allowance().rms, factor);
    // Most of that tolerance may be for short twiddles, which a finer count doesn't prove there were.
    const double largest = *count == spacingOf(NumberFormat::Q31)
                               ? toleranceOf(NumberFormat::Q31, plan, *count, scaled.allowance().rms, factor)
                               : tolerance;
    if (!(fit.error <= largest) || !needsRounding(scaled, *count))
        return {};
    // Floats, or a printed input, would account for an error as small as this.
    if (fit.error <= carelessRounding(plan) && fit.error <= 20 * roundingTolerance(plan))
        return {};
    if (fit.residual <= std::abs(factor) * trial.problem().allowance(plan, *trial.run(), Doubt::Given).noise)
        return {};
    return {{"output-counts", {factor, *count, fit.error, fit.residual / *count}}};
}

std::string scalingPhrase(double factor, const Transform& plan) {
    if (factor == 1)
        return "at the intended scale";
    const auto length = static_cast<double>(plan.length());
    if (std::abs(factor * length - 1) < 1e-9)
        return fmt::format("divided by N = {}, as by a shift in each stage", plan.length());
    return fmt::format("{} by {:.10g}", factor < 1 ? "divided" : "multiplied", std::max(factor, 1 / factor));
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const double factor = numberAt(mistake, 0);
    const double count = numberAt(mistake, 1);
    const std::string numbers = count == 1 ? "whole numbers" : fmt::format("multiples of 2^{:.0f}", std::log2(count));
    std::string remedy = "The rounding is what right integer arithmetic leaves, and --precision q15 or q31 allows for "
                         "it. A louder input or a longer word raises the ratio.";
    if (factor != 1) {
        const bool isForwardNorm =
            std::abs(factor * setting.plan.scale() * static_cast<double>(setting.plan.length()) - 1) < 1e-9;
        std::string option = fmt::format("--observed-scale {:.10g}", factor);
        if (isForwardNorm)
            option = setting.plan.isInverse() ? "--norm backward" : "--norm forward";
        remedy = fmt::format("Multiply the result by {:.10g} in a wider type, or declare its scale with {}. {}",
                             1 / factor, option, remedy);
    }
    Wording wording{.summary = fmt::format("This is the transform in fixed point: {}, {}, with an error of {}.",
                                           numbers, scalingPhrase(factor, setting.plan),
                                           countsPhrase(numberAt(mistake, 3), numberAt(mistake, 2))),
                    .remedy = remedy};
    if (factor == 1)
        wording.proof =
            "Every value is a whole number of counts, and a right integer FFT of this size errs by as much.";
    else
        wording.undo = Operations{operation::Scale{1 / factor}};
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "fixed-point",
            .place = 145,
            .title = "integer arithmetic",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::fixed_point
