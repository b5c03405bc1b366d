#include "core/diagnosis/search/explorer.h"

namespace ffti::causes {

Explorer::Explorer(const Trial& intended, Findings& findings)
    : intended_(intended), problem_(intended.problem()), findings_(findings), screen_(intended.observed()),
      parts_(intended.run()->result.size()), earlierPlans_(problem_.transformer().plansMade()) {}

double Explorer::spent() const {
    const auto links = static_cast<double>(chains_.linksMade());
    const auto plans = static_cast<double>(problem_.transformer().plansMade() - earlierPlans_);
    return spent_ + policy::effortOfLink * links + policy::effortOfPlan * plans;
}

double Explorer::effortWorthSpending() const {
    const auto& best = findings_.best();
    if (!best)
        return policy::fullEffort;
    const bool simple = best->accountsForAll() && best->points <= 2 * policy::pointsOfLink;
    return simple || isHuge() ? policy::effortOnTies : policy::effortOnSimplerChains;
}

bool Explorer::hasEnough() const {
    return isHuge() && findings_.best() && findings_.best()->points <= policy::mostPointsToStopAt;
}

bool Explorer::isWorthListing(Index length) const {
    return length <= policy::longestChain && length * policy::pointsOfLink <= findings_.mostPoints();
}

bool Explorer::isWorthExtending(Index length) const {
    // Of the links so far, one may be a scale.
    const Index leastPoints = (length - 1) * policy::pointsOfLink + 2 * policy::pointsOfUniformLink;
    return length < policy::longestChain && leastPoints <= findings_.mostPoints();
}

std::shared_ptr<const Run> Explorer::runOf(const Program& program) {
    auto run = problem_.run(program);
    if (run == intended_.run())
        return run;
    const auto steps = static_cast<double>(program.inputSteps().size());
    const double perPart = policy::effortPerPartTransformed + policy::effortPerPartStepped * steps;
    spent_ += policy::effortOfTrial + static_cast<double>(run->result.size()) * perPart;
    return run;
}

Trial Explorer::trialOf(Program program, const Links& tail, const std::shared_ptr<const Run>& run,
                        Reading reading) const {
    if (program.length() == 0 && tail.empty() && reading == intended_.reading())
        return intended_;
    for (const auto& link : tail)
        program.append(link);
    return {problem_, intended_.observed(), std::move(program), run, reading, intended_.doubt()};
}

std::optional<Trial> Explorer::extended(const Trial& trial, Program program) {
    const bool needsRun = !program.runsLike(trial.program());
    if (needsRun && !problem_.canRun())
        return std::nullopt;
    findings_.count(program.length(), rarityOf(program.links()));
    const auto run = needsRun ? runOf(program) : trial.run();
    return trialOf(std::move(program), {}, run, trial.reading());
}

std::optional<double> Explorer::screened(const View& predicted, Reading reading, const Allowance& allowance,
                                         Index length) {
    spent_ += policy::effortOfScreen;
    std::optional<double> factor;
    if (isWorthExtending(length))
        factor = screen_.nearlyMatches(predicted, reading, allowance);
    else if (screen_.matches(predicted, reading, allowance))
        factor = 1;
    if (factor && length > 1 && !screen_.matchesWidely(predicted, reading, allowance, *factor))
        return std::nullopt;
    return factor;
}

void Explorer::tryPrograms(Index onInput, const Filter& wanted) {
    const auto goesOn = [&] { return isWorthListing(onInput) && hasEffortLeft(); };
    if (!problem_.canRun() || screen_.isEmpty() || !goesOn())
        return;
    const auto visit = [&](const Program& program, int penalty) {
        throwIfStopped(problem_.stop());
        if (wanted(program, penalty))
            tryProgram(program, penalty);
        return goesOn();
    };
    chains_.forEachProgram(intended_.program(), onInput, policy::mostPenalty(onInput, 0), visit);
}

void Explorer::tryProgram(const Program& program, int penalty) {
    const auto run = runOf(program);
    const Allowance allowance = problem_.allowance(program.plan(), *run, intended_.doubt());
    const int rarity = rarityOf(program.links());
    for (Index length = program.length(); isWorthListing(length); ++length) {
        const auto visit = [&](const Links& tail, const Steps& steps, const Form& form) {
            if (length == 1)
                findings_.noteTried(*(tail.empty() ? program.links() : tail).back()->cause);
            for (const Reading reading : intended_.observed().readings(form)) {
                findings_.count(length, rarity + rarityOf(tail));
                const auto scale = screened(resultView(*run, steps), reading, allowanceAfter(allowance, steps), length);
                if (scale)
                    settle(trialOf(program, tail, run, reading), *scale);
            }
            return isWorthListing(length) && hasEffortLeft();
        };
        const Index onOutput = length - program.length();
        const int penaltyLeft = policy::mostPenalty(program.length(), onOutput) - penalty;
        if (!chains_.forEachTail(program, onOutput, penaltyLeft, visit))
            return;
    }
}

void Explorer::infer(Index length, int mostPenalty) {
    const auto goesOn = [&] { return isWorthExtending(length) && (length == 0 || hasEffortLeft()); };
    const auto inferFromTails = [&](const Program& program, int penalty) {
        const auto run = runOf(program);
        const auto visit = [&](const Links& tail, const Steps&, const Form& form) {
            for (const Reading reading : intended_.observed().readings(form)) {
                // The intended trial keeps its implied input, which the gate and the report need too.
                if (length == 0 && reading == intended_.reading())
                    inferFrom(intended_);
                else
                    inferFrom(trialOf(program, tail, run, reading));
            }
            return goesOn();
        };
        return chains_.forEachTail(program, length - program.length(), mostPenalty - penalty, visit);
    };
    const Index mostOnInput = problem_.canRun() ? length : 0;
    for (Index onInput = 0; onInput <= mostOnInput && goesOn(); ++onInput)
        chains_.forEachProgram(intended_.program(), onInput, mostPenalty, inferFromTails);
}

void Explorer::inferQuickly() {
    for (const Cause& cause : allCauses())
        for (Program& program : inferredBy(cause, cause.inferQuickly, intended_))
            tryInferred(intended_, std::move(program));
}

void Explorer::inferFrom(const Trial& trial) {
    if (trial.program().plan().axes.empty())
        return;
    constexpr double transformsOfInference = 3;
    spent_ +=
        policy::effortOfTrial + transformsOfInference * policy::effortPerPartTransformed * static_cast<double>(parts_);
    if (trial.program().length() == 1)
        findings_.offerNear(trial);
    // On a huge array, a long table of fitted numbers waits until no simpler cause has been found.
    std::vector<Program> deferred;
    for (const Cause& cause : allCauses())
        for (Program& program : inferredBy(cause, cause.infer, trial)) {
            if (isHuge() && pointsOf(program) > policy::mostPointsToStopAt)
                deferred.push_back(std::move(program));
            else
                tryInferred(trial, std::move(program));
        }
    for (Program& program : deferred)
        tryInferred(trial, std::move(program));
}

std::vector<Program> Explorer::inferredBy(const Cause& cause, Cause::Fitter fitter, const Trial& trial) {
    throwIfStopped(problem_.stop());
    std::vector<Program> programs;
    if (fitter == nullptr || hasEnough())
        return programs;
    findings_.noteTried(cause);
    for (Offer& each : fitter(trial))
        if (auto program = trial.program().with(cause, std::move(each)))
            programs.push_back(std::move(*program));
    return programs;
}

void Explorer::tryInferred(const Trial& trial, Program program) {
    auto inferred = hasEnough() ? std::nullopt : extended(trial, std::move(program));
    if (!inferred)
        return;
    const Effect& effect = inferred->program().links().back()->effect;
    const Index length = inferred->program().length();
    if (effect.selfEvident)
        offer(*inferred);
    else if (const auto scale = screened(inferred->predicted(), trial.reading(), inferred->allowance(), length))
        settle(std::move(*inferred), *scale);
    else if (effect.nature == Nature::Scale)
        findings_.offerNear(*inferred);
}

/// Judges a trial that passed the screen. If it doesn't hold, the causes from `firstAmender` on may amend it.
/// Returns whether it, or an amendment of it, counts for anything.
bool Explorer::settle(Trial trial, double roughScale, std::size_t firstAmender) {
    // The screen's factor comes from one value, whose own error may be all that sets it apart from 1.
    constexpr double nearlyOne = 0.02;
    if (roughScale != 1 && std::abs(roughScale - 1) < nearlyOne && settle(trial, 1, firstAmender))
        return true;
    trial.setRoughScale(roughScale);
    const Program& program = trial.program();
    // Another form of the same cause isn't worth a pass over a huge array.
    if (isHuge() && findings_.best() && program.hasCausesOf(findings_.proved().back().program()))
        return true;
    if (roughScale == 1 && program.length() > 0) {
        const auto passes = static_cast<double>(1 + program.outputSteps().size());
        spent_ += policy::effortOfTrial +
                  policy::effortPerPartStepped * static_cast<double>(trial.observed().knownCount()) * passes;
        if (trial.holds())
            return offer(trial);
        findings_.offerNear(trial);
    }
    bool settled = false;
    for (std::size_t next = firstAmender; next < allCauses().size() && isWorthExtending(program.length()); ++next) {
        const Cause& cause = allCauses()[next];
        if (cause.amend == nullptr)
            continue;
        spent_ += policy::effortOfTrial;
        for (Offer& each : cause.amend(trial)) {
            auto longer = program.with(cause, std::move(each));
            auto amended = longer ? extended(trial, std::move(*longer)) : std::nullopt;
            if (amended && settle(std::move(*amended), 1, next + 1)) {
                settled = true;
                break;
            }
        }
    }
    return settled;
}

bool Explorer::offer(const Trial& trial) {
    const auto bestBefore = findings_.best();
    const bool counts = findings_.offer(trial);
    if (findings_.best() != bestBefore)
        limit_ = std::min(limit_, spent() + effortWorthSpending());
    return counts;
}

} // namespace ffti::causes
