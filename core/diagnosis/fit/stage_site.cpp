#include "core/diagnosis/fit/stage_site.h"

#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/search/policy.h"

#include <bit>

namespace ffti::causes {
namespace {

/// The sizes of the algorithm's stages at that length, smallest first.
std::vector<Index> stageSizesOf(stages::Algorithm algorithm, Index length) {
    std::vector<Index> sizes;
    for (Index size = length; size > 1; size /= stages::radixOf(algorithm))
        sizes.insert(sizes.begin(), size);
    return sizes;
}

} // namespace

StageSite StageSite::of(const Mistake& mistake, const Transform& plan) {
    StageSite site{.axes = axesAt(mistake, 0, plan.rank()), .stageSize = integerAt(mistake, 2, 0, maxElements)};
    const Index number = integerAt(mistake, 1, -1, std::ssize(stages::allAlgorithms) - 1);
    if (number >= 0)
        site.algorithm = stages::allAlgorithms.at(number);
    return site;
}

Offer StageSite::offer(std::string form, const std::vector<double>& more, Rarity rarity) const {
    Offer result{std::move(form), parametersOf(axes, algorithm ? static_cast<int>(*algorithm) : -1, stageSize), rarity};
    result.parameters.insert(result.parameters.end(), more.begin(), more.end());
    return result;
}

bool StageSite::fits(const Transform& plan) const {
    if (axes == 0 || (axes & ~setOf(plan.axes)) != 0)
        return false;
    if (!algorithm)
        return stageSize == 0;
    bool hasStage = stageSize == 0;
    for (const int axis : axesIn(axes)) {
        if (!stages::suits(*algorithm, plan.shape[axis]))
            return false;
        hasStage = hasStage || std::ranges::count(stageSizesOf(*algorithm, plan.shape[axis]), stageSize) > 0;
    }
    return hasStage;
}

Effect StageSite::spoiling(const Transform& plan,
                           const std::function<void(stages::Stage&, const stages::StagedFft&)>& spoil) const {
    const auto spoilt = [kind = algorithm.value(), size = stageSize, spoil](Index length, int sign) {
        stages::StagedFft fft(kind, length, sign);
        for (stages::Stage& stage : fft.stages)
            if (size == 0 || stage.size == size)
                spoil(stage, fft);
        return fft;
    };
    // People's own FFTs often step their twiddles by a recurrence, which errs more than a table.
    return effectOfKernel({axes, spoilt, spoilt, algorithm}, plan,
                          std::min(carelessRounding(plan), 20 * roundingTolerance(plan)));
}

std::string StageSite::opening(const Transform& plan) const {
    std::string where = "In the sum";
    if (algorithm)
        where = stageSize == 0 ? "In every stage" : fmt::format("In the stage of size {}", stageSize);
    if (plan.axes.size() > 1)
        where += fmt::format(" along {},", axesPhrase(axes));
    return where;
}

std::string StageSite::closing() const {
    return fmt::format("With that fault, {} gives this result.", algorithm ? titleOf(*algorithm) : "a direct DFT");
}

std::vector<StageSite> stageSitesFor(const LineSample& line, const Transform& plan, AxisSet axes) {
    std::vector<StageSite> sites;
    for (const stages::Algorithm algorithm : stages::allAlgorithms)
        if (const StageSite site{axes, algorithm}; site.fits(plan))
            sites.push_back(site);
    for (const StageSite& whole : std::vector(sites)) {
        std::vector<Index> sizes = stageSizesOf(*whole.algorithm, line.length());
        // A loop's bounds go wrong at its ends, and wrong twiddles in between are measured.
        if (line.length() > policy::longestLineForEachStage)
            sizes = {sizes.front(), sizes.back()};
        for (const Index size : sizes)
            sites.push_back({axes, whole.algorithm, size});
    }
    return sites;
}

std::optional<StageSite> plantingSite(const Setting& setting) {
    const Transform& plan = setting.plan;
    if (!setting.onInput() || plan != setting.context->intended)
        return std::nullopt;
    constexpr Index shortest = 8;
    const StageSite site{1U << plan.halvedAxis(), stages::Algorithm::Radix2Time};
    const Index length = plan.shape[plan.halvedAxis()];
    if (length < shortest || length > policy::longestKernelLine || !site.fits(plan))
        return std::nullopt;
    return site;
}

} // namespace ffti::causes
