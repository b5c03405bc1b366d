#include "core/diagnosis/search/search.h"

#include "core/diagnosis/fit/rotation.h"
#include "core/diagnosis/search/explorer.h"
#include "core/diagnosis/search/gate.h"

// The order in which chains are tried. explorer.h tries them, and proof.h decides which are believed.
namespace ffti::causes {
namespace {

bool isUsual(const Program&, int penalty) {
    return penalty <= 1;
}

bool isUnusual(const Program&, int penalty) {
    return penalty > 1;
}

/// Every chain that the policy lists, shorter and commoner ones first, for as long as the effort lasts.
void searchAll(Explorer& explorer) {
    explorer.tryPrograms(1, isUsual);
    explorer.infer(0, 0);
    explorer.tryPrograms(1, isUnusual);
    explorer.tryPrograms(2, isUsual);
    explorer.infer(1, static_cast<int>(Rarity::Rare));
    explorer.tryPrograms(2, isUnusual);
    explorer.tryPrograms(3, [](const Program&, int) { return true; });
    explorer.infer(2, static_cast<int>(Rarity::Uncommon));
}

/// For large arrays, where each transform counts. Each stage costs more than the one before, and the first finding
/// ends the search.
class GatedSearch {
public:
    GatedSearch(const Trial& intended, Explorer& explorer, const Findings& findings)
        : intended_(intended), explorer_(explorer), findings_(findings), gate_(intended) {}

    void run() {
        // A result of another size most likely comes from a plan of that size.
        if (intended_.observed().extent(intended_.reading()) != intended_.program().form().parts())
            tryProgramsOfObservedSize();
        if (findings_.best())
            return;
        // Equal magnitudes point at a delay, and a result that is nearly right at its input. Other plans give neither.
        const bool samePlan = keepsMagnitudes(intended_) || intended_.fit().error < largestAgreement;
        if (!samePlan)
            tryPrograms(1, Odds::Likely, Change::CommonPlan);
        // All that follows needs the implied input, which costs a transform.
        if (!samePlan && !findings_.best())
            explorer_.inferQuickly();
        // If the implied input is much like the real one, the gate would let every change of sign through.
        const bool inferFirst = !findings_.best() && (samePlan || gate_.oddsOf(intended_.program()) != Odds::Unlikely);
        if (inferFirst)
            infer();
        tryPrograms(1, Odds::Likely, Change::Input);
        tryPrograms(1, Odds::Likely, Change::OtherPlan);
        if (!inferFirst)
            infer();
        tryPrograms(1, Odds::Unknown, Change::Input);
        tryPrograms(1, Odds::Unknown, Change::CommonPlan);
        tryPrograms(2, Odds::Likely, Change::Input);
    }

private:
    enum class Change { Input, CommonPlan, OtherPlan };

    static Change changeOf(const Program& program, int penalty) {
        if (program.links().back()->cause->layer < Layer::Shape)
            return Change::Input;
        return penalty == 0 ? Change::CommonPlan : Change::OtherPlan;
    }

    void tryPrograms(Index onInput, Odds odds, Change change) {
        if (findings_.best())
            return;
        explorer_.tryPrograms(onInput, [&](const Program& program, int penalty) {
            if (findings_.best() || changeOf(program, penalty) != change)
                return false;
            if (onInput > 1 && !isUsual(program, penalty))
                return false;
            return gate_.oddsOf(program) == odds;
        });
    }

    void tryProgramsOfObservedSize() {
        explorer_.tryPrograms(1, [&](const Program& program, int) {
            const bool fits = program.form().parts() == intended_.observed().extent(intended_.reading());
            return fits && !findings_.best() && gate_.oddsOf(program) == Odds::Likely;
        });
    }

    void infer() {
        if (!findings_.best())
            explorer_.infer(0, 0);
    }

    const Trial& intended_;
    Explorer& explorer_;
    const Findings& findings_;
    Gate gate_;
};

} // namespace

Findings search(const Trial& intended, Scope scope) {
    Findings findings(intended, scope);
    Explorer explorer(intended, findings);
    const Index parts = intended.run()->result.size();
    // Those that amend are tried on every chain that nearly fits.
    for (const Cause& cause : allCauses())
        if (cause.amend != nullptr)
            findings.noteTried(cause);

    if (scope != Scope::All) {
        explorer.allowEffort(policy::effortOnSecondLook);
        explorer.tryProgram(intended.program(), 0);
        if (parts < policy::gatedFrom)
            searchAll(explorer);
        findings.finish(true);
        return findings;
    }

    const double effortOfTransform = policy::effortPerPartTransformed * static_cast<double>(parts);
    explorer.allowEffort(policy::fullEffort / 10 + policy::gatedTransforms * effortOfTransform);
    explorer.tryProgram(intended.program(), 0);
    if (parts >= policy::gatedFrom)
        GatedSearch(intended, explorer, findings).run();
    if (parts < policy::onlyGatedFrom) {
        explorer.allowEffort(explorer.effortWorthSpending());
        searchAll(explorer);
    }
    findings.finish(parts >= policy::onlyGatedFrom || !explorer.hasEffortLeft());
    return findings;
}

} // namespace ffti::causes
