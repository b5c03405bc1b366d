#include "ui/panels/findings.h"

#include "core/teaching/stage_trace.h"
#include "ui/plots/compare_figure.h"

#include <algorithm>

namespace ffti {
namespace {

bool isSeenInRatio(const Observation& observation) {
    return observation.id == "ratio" || observation.id == "magnitudes" || observation.id == "phase-ramp";
}

} // namespace

std::vector<Finding> findingsOf(const Comparison& comparison, const Diagnosis& diagnosis, const Explanation* chosen) {
    const Index resultCells = comparison.a.values().size();
    const Index inputCells = elementCount(comparison.transform().inputShape());
    const auto marksMost = [&](const Highlight& cells) {
        return 2 * std::ssize(cells.outputCells) > resultCells || 2 * std::ssize(cells.inputCells) > inputCells;
    };
    std::vector<Finding> findings;
    const auto addCells = [&](const Highlight& cells) {
        const auto isSame = [&](const Finding& other) {
            return other.highlight.inputCells == cells.inputCells && other.highlight.outputCells == cells.outputCells;
        };
        if (pointsAtCells(cells) && !marksMost(cells) && std::ranges::none_of(findings, isSame))
            findings.push_back({cells});
    };
    if (chosen != nullptr && liesInStages(comparison, *chosen))
        findings.push_back({.highlight = {"The fault in the stages", {}, {}}, .isStage = true});
    const Highlight& site = chosen != nullptr ? chosen->highlight : diagnosis.errorSite;
    addCells(site);
    for (const Observation& observation : diagnosis.observations) {
        if (isSeenInRatio(observation))
            findings.push_back({{observation.message, {}, {}}});
        else
            addCells(observation.highlight);
    }
    if (findings.empty() && marksMost(site))
        findings.push_back({{"Most cells differ", {}, {}}});
    // Outlines on many cells say least.
    std::stable_partition(findings.begin(), findings.end(),
                          [&](const Finding& finding) { return !isCrowded(finding.highlight, resultCells); });
    return findings;
}

} // namespace ffti
