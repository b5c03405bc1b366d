#include "core/verify/inquiries.h"

#include "core/array/operations.h"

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

/// The sizes with wrong values at which to look for the cause, the best first.
std::vector<const SizeFinding*> sizesToDiagnose(const std::vector<SizeFinding>& sizes) {
    std::vector<const SizeFinding*> chosen;
    for (const SizeFinding& size : sizes)
        if (size.symptom == Symptom::WrongValues)
            chosen.push_back(&size);
    std::ranges::stable_sort(chosen, {}, [](const SizeFinding* size) {
        const Index cells = cellsOf(size);
        return std::pair(cells < ampleCells, std::abs(cells - ampleCells));
    });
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
        const bool noiseFails =
            size.symptom == Symptom::WrongValues && size.shown.testCase.input == size.first.testCase.input;
        if (noiseFails && (chosen == nullptr || cellsOf(chosen) < leastCells))
            chosen = &size;
    }
    return chosen;
}

} // namespace

Conclusion inquireIntoValues(Examiner& examiner, const std::vector<SizeFinding>& sizes) {
    const std::vector<const SizeFinding*> chosen = sizesToDiagnose(sizes);
    // Both passes of the survey may have left the same state behind.
    examiner.routine().restart();
    if (const SizeFinding& best = *chosen.front();
        !examiner.areAlike(best.shown, examiner.attempt(best.shown.testCase)))
        return inquireIntoVariation(examiner, sizes, best);

    std::optional<Conclusion> open;
    for (const SizeFinding* size : chosen) {
        examiner.progress().report(0.9, "Looking for the cause at " + formatShape(size->transform.shape));
        if (auto overflow = inquireIntoLevel(examiner, size->shown))
            return {size->shown, std::move(*overflow)};
        Conclusion found{size->shown, examiner.diagnosisOf(size->shown)};
        if (isSettled(found.diagnosis))
            return found;
        if (!open || (open->diagnosis.explanations.empty() && !found.diagnosis.explanations.empty()))
            open = std::move(found);
    }
    examiner.progress().report(0.95, "Running probes");
    if (auto settled = settleWithProbes(examiner, *open))
        return std::move(*settled);
    // The probes that it would suggest have been run.
    open->diagnosis.probe.reset();
    const SizeFinding* small = sizeForImpulses(sizes, fewCells);
    if (open->diagnosis.verdict == Verdict::Explained || small == nullptr)
        return std::move(*open);

    examiner.routine().restart();
    if (auto map = readInputMap(examiner, small->first))
        return {small->first, std::move(*map)};
    Diagnosis read = readImpulses(examiner, small->first);
    if (read.verdict == Verdict::Explained)
        return {small->first, std::move(read)};
    // Impulses are cheapest at a small size, but with so few stages a fault may look like a mere change of order.
    if (const SizeFinding* ample = sizeForImpulses(sizes, ampleCells); ample != small) {
        Diagnosis again = readImpulses(examiner, ample->first);
        if (again.verdict == Verdict::Explained)
            return {ample->first, std::move(again)};
    }
    auto& observations = open->diagnosis.observations;
    observations.insert(observations.begin(), read.observations.begin(), read.observations.end());
    return std::move(*open);
}

} // namespace ffti
