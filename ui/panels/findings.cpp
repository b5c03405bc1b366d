#include "ui/panels/findings.h"

#include "ui/plots/compare_figure.h"

#include <algorithm>

namespace ffti {
namespace {

bool isSeenInRatio(const Observation& observation) {
    return observation.id == "ratio" || observation.id == "magnitudes" || observation.id == "phase-ramp";
}

} // namespace

std::vector<Highlight> findingsOf(const Diagnosis& diagnosis, const Explanation* chosen, Index resultCells) {
    std::vector<Highlight> findings;
    const auto addCells = [&](const Highlight& cells) {
        const auto isSame = [&](const Highlight& other) {
            return other.inputCells == cells.inputCells && other.outputCells == cells.outputCells;
        };
        if (pointsAtCells(cells) && std::ranges::none_of(findings, isSame))
            findings.push_back(cells);
    };
    addCells(chosen != nullptr ? chosen->highlight : diagnosis.errorSite);
    for (const Observation& observation : diagnosis.observations) {
        if (isSeenInRatio(observation))
            findings.push_back({observation.message, {}, {}});
        else
            addCells(observation.highlight);
    }
    // Outlines on nearly every cell say least.
    std::ranges::stable_partition(findings, [&](const Highlight& finding) { return !isCrowded(finding, resultCells); });
    return findings;
}

} // namespace ffti
