#pragma once

#include "core/diagnosis/fit/line_sample.h"

namespace ffti::causes {

/// Where in an FFT a mistake is made. It is the first three parameters of a form of `twiddle` or `butterfly`.
struct StageSite {
    static constexpr std::size_t parameterCount = 3;

    AxisSet axes = 0;
    /// Nothing for a direct DFT, which is saved as -1.
    std::optional<stages::Algorithm> algorithm;
    /// 0 for every stage.
    Index stageSize = 0;

    static StageSite of(const Mistake& mistake, const Transform& plan);
    /// An offer of the form here, with further parameters.
    Offer offer(std::string form, const std::vector<double>& more = {}, Rarity rarity = Rarity::Uncommon) const;

    /// The algorithm suits each of the axes, and one of them has that stage.
    bool fits(const Transform& plan) const;
    /// The effect of an FFT with spoil(stage, fft) done to the stages here.
    Effect spoiling(const Transform& plan,
                    const std::function<void(stages::Stage&, const stages::StagedFft&)>& spoil) const;

    /// "In the stage of size 8", "In every stage", "In the sum", with the axes if there are others.
    std::string opening(const Transform& plan) const;
    /// "That reproduces the result in a radix-2 FFT with decimation in time."
    std::string closing() const;
};

/// Every algorithm that suits the line, with all its stages at once. Then, unless the line is long, each stage alone.
std::vector<StageSite> stageSitesFor(const LineSample& line, const Transform& plan, AxisSet axes);

/// Where such a mistake is planted: in a radix-2 FFT with decimation in time, if that suits.
std::optional<StageSite> plantingSite(const Setting& setting);

} // namespace ffti::causes
