#include "core/diagnosis/twiddle/forms.h"

#include <cmath>

// The forms are listed in twiddle/forms.h.
namespace ffti::causes::twiddle {
namespace {

using stages::Stage;
using stages::StagedFft;
using std::numbers::pi;

/// A direct sum with rounded twiddles has no quick algorithm.
constexpr Index longestPlainSum = 256;

/// A twiddle, from its exponent k and the sizes m and N.
using Rule = std::function<Complex(double k, double size, double length, int sign)>;

Rule changingParts(const std::function<double(double)>& change) {
    return [change](double k, double size, double, int sign) {
        const Complex right = turnedBy(k / size, sign);
        return Complex(change(right.real()), change(right.imag()));
    };
}

/// What every angle of a stage or a sum is multiplied by.
struct AngleFactor {
    double factor = 1;
    double addedToSize = 0;

    double at(double size) const { return factor * size / (size + addedToSize); }
};

std::optional<AngleFactor> angleFactorOf(const Mistake& mistake) {
    if (mistake.form == "plan-angle" || mistake.form == "plan-fitted-angle")
        return AngleFactor{.factor = numberAt(mistake, firstOwn)};
    if (mistake.form == "plan-size-off")
        return AngleFactor{.addedToSize = static_cast<double>(integerAt(mistake, firstOwn, -1, 1))};
    return std::nullopt;
}

/// Empty for a form that has no rule for one twiddle by itself.
Rule ruleOf(const Mistake& mistake) {
    if (const auto factor = angleFactorOf(mistake))
        return [factor = *factor](double k, double size, double, int sign) {
            return turnedBy(factor.at(size) * k / size, sign);
        };
    if (mistake.form == "plan-whole-size")
        return [](double k, double, double length, int sign) { return turnedBy(k / length, sign); };
    if (mistake.form == "plan-one-on")
        return [](double k, double size, double, int sign) { return turnedBy((k + 1) / size, sign); };
    if (mistake.form == "plan-swapped")
        return [](double k, double size, double, int sign) {
            const Complex right = turnedBy(k / size, sign);
            return Complex(right.imag(), right.real());
        };
    if (mistake.form == "plan-swapped-unsigned")
        return [](double k, double size, double, int sign) {
            const Complex unturned = turnedBy(k / size, 1);
            return Complex(unturned.imag(), sign * unturned.real());
        };
    if (mistake.form == "plan-no-sine")
        return [](double k, double size, double, int sign) { return Complex(turnedBy(k / size, sign).real()); };
    if (mistake.form == "plan-cut")
        return changingParts([](double part) { return std::trunc(part); });
    if (mistake.form != "plan-rounded")
        return {};
    return changingParts([step = numberAt(mistake, firstOwn)](double part) {
        return step == 0 ? static_cast<float>(part) : step * std::round(part / step);
    });
}

stages::LineTransform plainSums(const Rule& rule, Index length, int sign) {
    stages::Line table;
    const auto size = static_cast<double>(length);
    for (Index k = 0; k < length; ++k)
        table.push_back(rule(static_cast<double>(k), size, size, sign));
    return [table, length](const stages::Line& input) {
        stages::Line result(length);
        for (Index k = 0; k < length; ++k)
            for (Index n = 0; n < length; ++n)
                result[k] += product(input[n], table[k * n % length]);
        return result;
    };
}

std::optional<Effect> effectOnSums(const Mistake& mistake, const StageSite& site, const Transform& plan) {
    Kernel kernel{site.axes};
    if (const auto angles = angleFactorOf(mistake)) {
        kernel.transformOf = [angles = *angles](Index length, int sign) {
            const long double factor = angles.at(static_cast<double>(length));
            return stages::sumsAtAngle(length, sign * 2 * std::numbers::pi_v<long double> * factor / length);
        };
    } else {
        const Rule rule = ruleOf(mistake);
        const auto isLong = [&](int axis) { return plan.shape[axis] > longestPlainSum; };
        if (!rule || std::ranges::any_of(axesIn(site.axes), isLong))
            return std::nullopt;
        kernel.transformOf = [rule](Index length, int sign) { return plainSums(rule, length, sign); };
    }
    return effectOfKernel(kernel, plan, carelessRounding(plan));
}

void stepWithEarlyStore(Stage& stage, const StagedFft& fft) {
    const Complex step = turnedBy(1 / static_cast<double>(stage.size), fft.sign);
    Complex twiddle = 1;
    for (Complex& each : stage.twiddles) {
        each = twiddle;
        twiddle.real(twiddle.real() * step.real() - twiddle.imag() * step.imag());
        twiddle.imag(twiddle.real() * step.imag() + twiddle.imag() * step.real());
    }
}

std::optional<Effect> effectOnStages(const Mistake& mistake, const StageSite& site, const Transform& plan) {
    if (mistake.form == "plan-measured") {
        const auto measured = measuredIn(mistake, site);
        if (measured.empty())
            return std::nullopt;
        Effect effect = site.spoiling(plan, [measured](Stage& stage, const StagedFft&) {
            for (const auto& [index, value] : measured)
                stage.twiddles.at(index) = value;
        });
        effect.fittedNumbers = std::ssize(measured);
        return effect;
    }
    if (mistake.form == "plan-recurrence" && stages::radixOf(*site.algorithm) == 2)
        return site.spoiling(plan, stepWithEarlyStore);
    if (mistake.form == "plan-not-reset" && stages::radixOf(*site.algorithm) == 2)
        return site.spoiling(plan, [](Stage& stage, const StagedFft& fft) {
            // The largest stage has one group, and so nothing to set back.
            if (stage.size < std::ssize(fft.order))
                stage.butterfly = stages::Butterfly::TwiddleNotReset;
        });
    const Rule rule = ruleOf(mistake);
    if (!rule)
        return std::nullopt;
    return site.spoiling(plan, [rule](Stage& stage, const StagedFft& fft) {
        for (Index i = 0; i < std::ssize(stage.twiddles); ++i)
            stage.twiddles[i] = rule(static_cast<double>(stage.exponentOf(i)), static_cast<double>(stage.size),
                                     static_cast<double>(fft.order.size()), fft.sign);
    });
}

Offers offer(const Setting& setting) {
    const auto everywhere = plantingSite(setting);
    if (!everywhere)
        return {};
    StageSite ofSize8 = *everywhere;
    ofSize8.stageSize = std::min<Index>(8, setting.plan.shape[setting.plan.halvedAxis()] / 2);
    Offers offers{ofSize8.offer("plan-angle", {-1}, Rarity::Unsearched),
                  everywhere->offer("plan-angle", {3.14 / pi}, Rarity::Unsearched),
                  everywhere->offer("plan-angle", {0}, Rarity::Unsearched)};
    offers[0].title = "Twiddles conjugated in one stage";
    offers[1].title = "Pi taken as 3.14";
    offers[2].title = "Integer division in the twiddles' angles";
    return offers;
}

} // namespace

std::vector<std::pair<Index, Complex>> measuredIn(const Mistake& mistake, const StageSite& site) {
    const Index radix = std::min(stages::radixOf(site.algorithm.value()), site.stageSize);
    const Index count = radix > 0 ? site.stageSize / radix * (radix - 1) : 0;
    std::vector<std::pair<Index, Complex>> twiddles;
    for (std::size_t first = firstOwn; first < mistake.parameters.size(); first += 3)
        twiddles.emplace_back(integerAt(mistake, first, 0, count - 1),
                              Complex(numberAt(mistake, first + 1), numberAt(mistake, first + 2)));
    return twiddles;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const StageSite site = StageSite::of(mistake, setting.plan);
    if (!site.fits(setting.plan))
        return std::nullopt;
    auto found =
        site.algorithm ? effectOnStages(mistake, site, setting.plan) : effectOnSums(mistake, site, setting.plan);
    if (found && mistake.form == "plan-fitted-angle")
        found->fittedNumbers = 1;
    return found;
}

Cause cause() {
    return {.id = "twiddle",
            .place = 178,
            .title = "wrong twiddle factors",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer,
            .inferQuickly = inferOneStage};
}

} // namespace ffti::causes::twiddle
