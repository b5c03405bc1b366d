#include "core/verify/inquiries.h"

#include "core/array/operations.h"
#include "core/verify/cross_check.h"

#include <bit>
#include <set>

namespace ffti {
namespace {

/// Below this, different mistakes often give the same numbers. Far above it, the search has to leave chains out.
constexpr Index ampleCells = 64;
constexpr Index fewCells = 16;
constexpr std::size_t mostSizesDiagnosed = 3;

Index cellsOf(const SizeFinding* size) {
    return elementCount(size->transform.shape);
}

/// Sizes that differ in this tell different mistakes apart.
std::pair<bool, bool> familyOf(const Shape& shape) {
    return {shape.back() % 2 == 0, std::ranges::min(shape) == std::ranges::max(shape)};
}

/// The sizes with wrong values, the most telling first. Faint inputs count only if nothing else fails.
std::vector<const SizeFinding*> wrongSizes(const std::vector<SizeFinding>& sizes) {
    std::vector<const SizeFinding*> wrong;
    for (const SizeFinding& size : sizes)
        if (size.symptom == Symptom::WrongValues)
            wrong.push_back(&size);
    const auto failsOnlyIfFaint = [](const SizeFinding* size) { return isFaint(size->shown.testCase); };
    if (!std::ranges::all_of(wrong, failsOnlyIfFaint))
        std::erase_if(wrong, failsOnlyIfFaint);
    std::ranges::stable_sort(wrong, {}, [](const SizeFinding* size) {
        const Index cells = cellsOf(size);
        return std::pair(cells < ampleCells, std::abs(cells - ampleCells));
    });
    return wrong;
}

/// Those of the wrong sizes at which to look for the cause, the best first.
std::vector<const SizeFinding*> sizesToDiagnose(std::vector<const SizeFinding*> chosen) {
    if (cellsOf(chosen.front()) >= fewCells)
        std::erase_if(chosen, [](const SizeFinding* size) { return cellsOf(size) < fewCells; });
    std::stable_partition(chosen.begin() + 1, chosen.end(), [&](const SizeFinding* size) {
        return familyOf(size->transform.shape) != familyOf(chosen.front()->transform.shape);
    });
    chosen.resize(std::min(chosen.size(), mostSizesDiagnosed));
    return chosen;
}

std::set<std::string> causesIn(const Explanation& explanation) {
    std::set<std::string> ids;
    for (const Mistake& mistake : explanation.chain)
        ids.insert(mistake.cause);
    return ids;
}

bool isSettled(const Diagnosis& diagnosis) {
    return diagnosis.verdict == Verdict::Explained && !diagnosis.explanations.front().tied;
}

/// The chains between which it can't choose, or the one that it can't prove.
std::vector<Explanation> candidatesOf(const Diagnosis& diagnosis) {
    return diagnosis.nearest ? std::vector{*diagnosis.nearest} : diagnosis.explanations;
}

/// The diagnosis's own probe where that has this size; then a longer size of the same kind, and an odd, uneven one.
std::vector<TestCase> probesFor(const Examiner& examiner, const Conclusion& open) {
    const TestCase& failed = open.attempt.testCase;
    std::vector<TestCase> probes;
    if (const auto& probe = open.diagnosis.probe; probe && probe->input.shape() == failed.input.shape())
        probes.push_back(examiner.caseOf(failed.transform, "probe", scaled(probe->input, failed.level / 100)));

    Transform longer = failed.transform;
    longer.shape[longer.halvedAxis()] *= std::max<Index>(2, std::bit_ceil<std::size_t>(ampleCells / longer.length()));
    Transform uneven = failed.transform;
    Index extra = 1;
    for (const int axis : uneven.axes)
        uneven.shape[axis] = (std::max<Index>(uneven.shape[axis], 4) + 2 * extra++) | 1;
    for (const Transform& transform : {longer, uneven})
        probes.push_back(examiner.caseOf(transform, Examiner::noise(transform)));
    return probes;
}

/// The routine may not be meant for a probe's size, so a probe only chooses among the chains that already fit.
std::optional<Conclusion> settleWithProbes(Examiner& examiner, const Conclusion& open) {
    const std::vector<Explanation> candidates = candidatesOf(open.diagnosis);
    if (candidates.empty())
        return std::nullopt;
    for (const TestCase& probe : probesFor(examiner, open)) {
        try {
            examiner.routine().restart();
            const Graded attempt = examiner.attempt(probe);
            if (attempt.grade != Grade::Wrong)
                continue;
            Diagnosis diagnosis = examiner.diagnosisOf(attempt);
            if (isSettled(diagnosis) &&
                std::ranges::count(candidates, causesIn(diagnosis.explanations[0]), causesIn) > 0)
                return Conclusion{attempt, std::move(diagnosis)};
        } catch (const RoutineFailure& failure) {
            if (failure.kind == RoutineFailure::Kind::Hang)
                break;
        }
    }
    return std::nullopt;
}

/// The first size with that many cells at which noise fails, or else the largest. Null if noise never does.
const SizeFinding* sizeForImpulses(const std::vector<SizeFinding>& sizes, Index leastCells) {
    const SizeFinding* chosen = nullptr;
    for (const SizeFinding& size : sizes) {
        if (failsOnNoise(size) && (chosen == nullptr || cellsOf(chosen) < leastCells))
            chosen = &size;
    }
    return chosen;
}

/// Impulses are cheapest at a small size, but with so few stages a fault may look like a mere change of order. So it
/// may at any one size, and the sizes that were diagnosed come next.
std::vector<const SizeFinding*> sizesToProbe(const std::vector<SizeFinding>& sizes,
                                             const std::vector<const SizeFinding*>& diagnosed, bool hasDoubt) {
    std::vector<const SizeFinding*> chosen{sizeForImpulses(sizes, fewCells), sizeForImpulses(sizes, ampleCells)};
    if (hasDoubt)
        chosen.insert(chosen.end(), diagnosed.begin(), diagnosed.end());
    std::erase_if(chosen, [](const SizeFinding* size) { return size == nullptr || !failsOnNoise(*size); });
    return chosen;
}

} // namespace

Conclusion inquireIntoValues(Examiner& examiner, const std::vector<SizeFinding>& sizes) {
    const std::vector<const SizeFinding*> wrong = wrongSizes(sizes);
    const std::vector<const SizeFinding*> chosen = sizesToDiagnose(wrong);
    // Both passes of the survey may have left the same state behind.
    examiner.routine().restart();
    if (const SizeFinding& best = *chosen.front();
        !examiner.areAlike(best.shown, examiner.attempt(best.shown.testCase)))
        return inquireIntoVariation(examiner, sizes, best);

    if (const Attempt& shown = chosen.front()->shown; isFaint(shown.testCase))
        return {shown, inquireIntoFaintInput(examiner, shown)};

    CrossCheck check(examiner, wrong);
    std::optional<Conclusion> open;
    for (const SizeFinding* size : chosen) {
        examiner.progress().report(0.9, "Looking for the cause at " + formatShape(size->transform.shape));
        if (auto overflow = inquireIntoLevel(examiner, size->shown))
            return {size->shown, std::move(*overflow)};
        Conclusion found{size->shown, check.searched(*size)};
        if (isSettled(found.diagnosis)) {
            if (auto confirmed = check.confirmed(std::move(found)))
                return std::move(*confirmed);
        } else if (!open || (open->diagnosis.explanations.empty() && !found.diagnosis.explanations.empty())) {
            open = std::move(found);
        }
    }
    examiner.progress().report(0.95, "Running probes");
    if (open) {
        Conclusion best = settleWithProbes(examiner, *open).value_or(*open);
        // The probes that it would suggest have been run.
        best.diagnosis.probe.reset();
        if (best.diagnosis.verdict != Verdict::Explained)
            open = std::move(best);
        else if (auto confirmed = check.confirmed(std::move(best)))
            return std::move(*confirmed);
    }

    const std::vector<const SizeFinding*> probed = sizesToProbe(sizes, chosen, check.doubted().has_value());
    for (const SizeFinding* size : probed) {
        if (check.probed(*size).verdict != Verdict::Explained)
            continue;
        if (auto confirmed = check.confirmed({size->first, check.probed(*size)}))
            return std::move(*confirmed);
    }
    Conclusion last = check.doubted() ? check.doubted().value() : open.value();
    if (!probed.empty()) {
        const std::vector<Observation>& read = check.probed(*probed.front()).observations;
        last.diagnosis.observations.insert(last.diagnosis.observations.begin(), read.begin(), read.end());
    }
    return last;
}

} // namespace ffti
