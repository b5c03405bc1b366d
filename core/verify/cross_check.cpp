#include "core/verify/cross_check.h"

namespace ffti {
namespace {

constexpr Index mostWitnesses = 5;
/// Below this a simpler mistake often fits as well, and takes the right one's place.
constexpr Index leastCellsToDeny = 16;
/// Above this the search leaves chains out, and impulses take long.
constexpr Index mostCellsToDeny = 256;

bool hasCause(const Explanation& explanation, const std::string& cause) {
    return std::ranges::count(explanation.chain, cause, &Mistake::cause) > 0;
}

bool names(const Diagnosis& diagnosis, const std::string& cause) {
    return std::ranges::any_of(diagnosis.explanations, [&](const Explanation& each) { return hasCause(each, cause); });
}

bool sharesACause(const Diagnosis& diagnosis, const Explanation& explanation) {
    return std::ranges::any_of(explanation.chain,
                               [&](const Mistake& mistake) { return names(diagnosis, mistake.cause); });
}

} // namespace

bool failsOnNoise(const SizeFinding& size) {
    return size.symptom == Symptom::WrongValues && size.shown.testCase.input == size.first.testCase.input;
}

const Diagnosis& CrossCheck::searched(const SizeFinding& size) {
    if (!searched_.contains(&size))
        searched_.emplace(&size, examiner_.diagnosisOf(size.shown));
    return searched_.at(&size);
}

const Diagnosis& CrossCheck::probed(const SizeFinding& size) {
    if (!probed_.contains(&size)) {
        examiner_.routine().restart();
        const auto map = readInputMap(examiner_, size.first);
        probed_.emplace(&size, map ? *map : readImpulses(examiner_, size.first));
    }
    return probed_.at(&size);
}

CrossCheck::Testimony CrossCheck::testimonyOf(const SizeFinding& size, const Conclusion& conclusion) {
    const Explanation& explanation = conclusion.diagnosis.explanations.front();
    const Transform& fitted = conclusion.attempt.testCase.transform;
    if (sharesACause(searched(size), explanation))
        return Testimony::Confirms;
    const Index cells = elementCount(size.transform.shape);
    if (cells < leastCellsToDeny || !failsOnNoise(size))
        return Testimony::Abstains;
    // Wrong angles may amount to a change of order there.
    if (hasCause(explanation, "twiddle") && names(searched(size), "index-map"))
        return Testimony::Abstains;
    const bool isOrder = hasCause(explanation, "index-map");
    // A map is read with one call, at any size.
    if (cells > mostCellsToDeny && !isOrder)
        return Testimony::Abstains;
    if (sharesACause(probed(size), explanation))
        return Testimony::Confirms;
    if (!isOrder)
        return Testimony::Denies;
    if (names(searched(size), "twiddle") || names(probed(size), "twiddle"))
        return Testimony::Refutes;
    // The search would have found any change of order, and the routine is likely to be meant for this size too.
    const bool isNoOrder = cells <= mostCellsToDeny && searched(size).verdict == Verdict::Unexplained;
    const bool isMeant = isNoPowerOfTwo(fitted) || !isNoPowerOfTwo(size.transform);
    return isNoOrder && isMeant ? Testimony::Refutes : Testimony::Denies;
}

std::optional<Conclusion> CrossCheck::confirmed(Conclusion conclusion) {
    Explanation& explanation = conclusion.diagnosis.explanations.front();
    const SizeFinding* confirming = nullptr;
    const SizeFinding* denying = nullptr;
    Index asked = 0;
    for (const SizeFinding* size : sizes_) {
        if (size->transform == conclusion.attempt.testCase.transform)
            continue;
        // Only a change of order can be refuted.
        const bool isDecided = confirming != nullptr && !hasCause(explanation, "index-map");
        if (isDecided || asked++ == mostWitnesses)
            break;
        const Testimony testimony = testimonyOf(*size, conclusion);
        if (testimony == Testimony::Refutes) {
            doubt(conclusion, *size);
            return std::nullopt;
        }
        if (testimony == Testimony::Confirms && confirming == nullptr)
            confirming = size;
        if (testimony == Testimony::Denies && denying == nullptr)
            denying = size;
    }
    if (confirming == nullptr && denying != nullptr) {
        doubt(conclusion, *denying);
        return std::nullopt;
    }
    if (confirming != nullptr)
        explanation.proof += fmt::format(" The size {} confirms it.", formatShape(confirming->transform.shape));
    else
        explanation.proof += " That rests on this size alone: no other that was tried could confirm it.";
    return conclusion;
}

void CrossCheck::doubt(const Conclusion& conclusion, const SizeFinding& witness) {
    if (doubted_)
        return;
    const Diagnosis& found = conclusion.diagnosis;
    Explanation nearest = found.explanations.front();
    nearest.fix.clear();
    nearest.code.clear();
    nearest.convert.clear();
    nearest.proof =
        fmt::format("It fits at the size {}, and not at {}, which fails too.",
                    formatShape(conclusion.attempt.testCase.transform.shape), formatShape(witness.transform.shape));
    doubted_ = {conclusion.attempt,
                {.error = found.error,
                 .tolerance = found.tolerance,
                 .compared = found.compared,
                 .headline = "No one cause was found that fits the sizes that fail.",
                 .observations = found.observations,
                 .nearest = std::move(nearest)}};
}

} // namespace ffti
