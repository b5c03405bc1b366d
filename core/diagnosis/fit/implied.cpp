#include "core/diagnosis/fit/implied.h"

#include <cmath>
#include <numbers>

namespace ffti::causes {

double backwardGain(const Transform& plan) {
    // Half of a spectrum stands for all of it, so its parts hold twice the energy that they show.
    const double ofHalf = plan.kind == Kind::R2C ? std::numbers::sqrt2 : 1;
    return ofHalf / (std::sqrt(static_cast<double>(plan.length())) * plan.scale());
}

double impliedNoise(const Trial& trial, double scale) {
    const ObservedResult& observed = trial.observed();
    const double unit = observed.rmsUnit() / 2;
    const Allowance& allowance = trial.allowance();
    return (allowance.relative * allowance.rms + allowance.noise + unit / std::abs(scale)) *
           backwardGain(trial.program().plan());
}

double impliedScale(const Trial& trial, const std::function<bool(Index cell)>& counts) {
    if (trial.knownShare() < 1)
        return 1;
    const Parts& given = trial.planInput();
    const Parts& implied = *trial.impliedInput();
    const Index width = given.array().isComplex() ? 2 : 1;
    const double typical = trial.run()->rms * backwardGain(trial.program().plan());
    constexpr Index samples = 512;
    std::vector<double> ratios;
    double largest = 0;
    for (Index part = 0; part < given.size(); part += given.size() / samples | 1)
        if (std::abs(given[part]) > typical / 2 && (!counts || counts(part / width))) {
            ratios.push_back(implied[part] / given[part]);
            largest = std::max(largest, std::abs(ratios.back()));
        }
    // Samples that never arrived say nothing of the scale.
    std::erase_if(ratios, [&](double ratio) { return !(std::abs(ratio) > 1e-3 * largest); });
    if (ratios.empty())
        return notANumber;
    const double slack = 4 * impliedNoise(trial, 1) / typical;
    if (2 * std::ranges::count_if(ratios, [&](double ratio) { return std::abs(ratio - 1) <= slack; }) >=
        std::ssize(ratios))
        return 1;
    std::ranges::sort(ratios);
    return ratios[ratios.size() / 2];
}

} // namespace ffti::causes
