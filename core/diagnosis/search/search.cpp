#include "core/diagnosis/search/search.h"

#include "core/diagnosis/fit/rotation.h"
#include "core/diagnosis/search/chains.h"
#include "core/diagnosis/search/gate.h"

#include <cmath>

namespace ffti::causes {
namespace {

// Effort, in units of roughly a nanosecond.
constexpr double effortOfScreen = 80;
constexpr double effortOfLink = 1500;
constexpr double effortOfPlan = 150e3;
constexpr double effortOfTrial = 3000;
constexpr double effortPerPartTransformed = 12;
constexpr double effortPerPartStepped = 5;
constexpr double fullEffort = 900e6;
constexpr double effortOnTies = 40e6;
constexpr double effortOnSimplerChains = 250e6;
/// In transforms of the array.
constexpr double gatedEffort = 11;

/// From this many parts on, a transform is run first for the programs that the gate lets through.
constexpr Index gatedFrom = 20'000;
/// And from this many, only for those.
constexpr Index onlyGatedFrom = 600'000;
constexpr std::size_t mostFindings = 48;

/// Mistakes on the output side cost no transform, so they may make a chain odder.
int mostOddity(Index onInput, Index onOutput) {
    return onInput + onOutput < longestChain ? 3 : 1 + static_cast<int>(onOutput);
}

/// Orders explanations of equal rank.
std::vector<int> precedenceOf(const Trial& trial) {
    std::vector<int> places;
    int oddity = 0;
    int onInput = 0;
    for (const auto& link : trial.program().links()) {
        // A negative factor is no normalisation, so a conjugate that does the same comes first.
        const bool negates = link->effect.onlyScales && link->mistake.parameters.front() < 0;
        places.push_back(negates ? allCauses().back().place : link->cause->place);
        oddity += static_cast<int>(link->rarity);
        onInput += link->setting->onInput() ? 1 : 0;
    }
    std::ranges::sort(places);
    const bool lastResort =
        std::ranges::any_of(trial.program().links(), [](auto& link) { return link->cause->lastResort; });
    places.insert(places.begin(), lastResort ? 1 : 0);
    const bool fillsBuffer = trial.observed().extent(trial.reading()) == trial.program().form().parts();
    places.insert(places.end(), {fillsBuffer ? 0 : 1, oddity, onInput});
    return places;
}

class Search {
public:
    explicit Search(const Trial& intended)
        : intended_(intended), problem_(intended.problem()), observed_(intended.observed()), screen_(observed_),
          parts_(static_cast<double>(intended.run()->result.size())) {}

    Findings run() {
        limit_ = fullEffort / 10 + gatedEffort * effortPerPartTransformed * parts_;
        tryTails(intended_.program(), 0);
        if (parts_ >= gatedFrom)
            runGated();
        findings_.limited = parts_ >= onlyGatedFrom;
        if (!findings_.limited) {
            limit_ = spent() + (best_ ? effortAfter(*best_) : fullEffort);
            runExhaustively();
        }
        std::ranges::stable_sort(findings_.proved, [](const Trial& a, const Trial& b) {
            return Rank(a) != Rank(b) ? Rank(a) < Rank(b) : precedenceOf(a) < precedenceOf(b);
        });
        return std::move(findings_);
    }

private:
    void runExhaustively() {
        tryPrograms(1, [](auto&, int oddity) { return oddity <= 1; });
        infer(0, 0);
        tryPrograms(1, [](auto&, int oddity) { return oddity > 1; });
        tryPrograms(2, [](auto&, int oddity) { return oddity <= 1; });
        infer(1, static_cast<int>(Rarity::Rare));
        tryPrograms(2, [](auto&, int oddity) { return oddity > 1; });
        tryPrograms(3, [](auto&, int) { return true; });
        infer(2, 0);
        findings_.limited = !mayContinue();
    }

    /// Each stage costs more than the one before, and the first finding ends the search.
    void runGated() {
        Gate gate(intended_);
        enum class Changing { Plan, CommonPlan, Input };
        const auto tryWith = [&](Index count, Odds odds, Changing what) {
            if (!best_)
                tryPrograms(count, [&](const Program& program, int oddity) {
                    const bool changesPlan = program.links().back()->cause->layer >= Layer::Shape;
                    const Changing own = !changesPlan  ? Changing::Input
                                         : oddity == 0 ? Changing::CommonPlan
                                                       : Changing::Plan;
                    return !best_ && (count == 1 || oddity <= 1) && own == what && gate.oddsOf(program) == odds;
                });
        };
        const bool delayed = !best_ && keepsMagnitudes(intended_);
        if (!delayed)
            tryWith(1, Odds::Likely, Changing::CommonPlan);
        // If the implied input is much like the real one, the gate would let every change of sign through.
        const bool inferFirst = !best_ && (delayed || gate.oddsOf(intended_.program()) != Odds::Unlikely);
        if (inferFirst)
            infer(0, 0);
        tryWith(1, Odds::Likely, Changing::Input);
        tryWith(1, Odds::Likely, Changing::Plan);
        if (!best_ && !inferFirst)
            infer(0, 0);
        tryWith(1, Odds::Unknown, Changing::Input);
        tryWith(1, Odds::Unknown, Changing::CommonPlan);
        tryWith(2, Odds::Likely, Changing::Input);
    }

    double spent() const {
        return spent_ + effortOfLink * static_cast<double>(chains_.linksMade()) +
               effortOfPlan * static_cast<double>(problem_.transformer().plansMade() - earlierPlans_);
    }

    double effortAfter(const Rank& found) const {
        return found.isPlain() || parts_ >= onlyGatedFrom ? effortOnTies : effortOnSimplerChains;
    }

    bool mayContinue() const { return spent() < limit_; }
    Index mostLinks() const { return best_ && best_->isPlain() ? best_->length : longestChain; }

    std::shared_ptr<const Run> runOf(const Program& program) {
        auto run = problem_.run(program);
        if (run != intended_.run())
            spent_ += effortOfTrial + static_cast<double>(run->result.size()) *
                                          (effortPerPartTransformed +
                                           effortPerPartStepped * static_cast<double>(program.inputSteps().size()));
        return run;
    }

    void tryPrograms(Index count, const std::function<bool(const Program&, int oddity)>& wanted) {
        const auto goesOn = [&] { return count <= mostLinks() && mayContinue(); };
        if (problem_.canRun() && !screen_.isEmpty() && goesOn())
            chains_.forEachProgram(intended_.program(), count, mostOddity(count, 0), [&](auto& program, int oddity) {
                throwIfStopped(problem_.stop());
                if (wanted(program, oddity))
                    tryTails(program, oddity);
                return goesOn();
            });
    }

    /// Runs the program, and tries it alone and with mistakes on the output side after it.
    void tryTails(const Program& program, int oddity) {
        const auto run = runOf(program);
        const Allowance allowance = problem_.allowance(program.plan(), *run);
        for (Index length = program.length(); length <= mostLinks(); ++length) {
            const Index count = length - program.length();
            const auto visit = [&](const Links& links, const Steps& steps, const Form& form) {
                for (const Reading reading : observed_.readings(form))
                    if (const auto scale = screened(resultView(*run, steps), reading, allowance.after(steps), length))
                        settle(trialOf(program, links, run, reading), *scale);
                return length <= mostLinks() && mayContinue();
            };
            if (!chains_.forEachTail(program, count, mostOddity(program.length(), count) - oddity, visit))
                return;
        }
    }

    /// Lets the causes fit their parameters to each chain of that length.
    void infer(Index length, int oddest) {
        const auto goesOn = [&] { return length < mostLinks() && (length == 0 || mayContinue()); };
        const auto inferFromTails = [&](const Program& program, int oddity) {
            const auto run = runOf(program);
            const auto visit = [&](const Links& links, const Steps&, const Form& form) {
                for (const Reading reading : observed_.readings(form)) {
                    const Trial trial = trialOf(program, links, run, reading);
                    // The intended trial keeps its implied input, which the gate and the report need too.
                    inferFrom(length == 0 && reading == intended_.reading() ? intended_ : trial);
                }
                return goesOn();
            };
            return chains_.forEachTail(program, length - program.length(), oddest - oddity, visit);
        };
        for (Index onInput = 0; onInput <= (problem_.canRun() ? length : 0) && goesOn(); ++onInput)
            chains_.forEachProgram(intended_.program(), onInput, oddest, inferFromTails);
    }

    void inferFrom(const Trial& trial) {
        if (trial.program().plan().axes.empty())
            return;
        spent_ += effortOfTrial + 3 * effortPerPartTransformed * parts_;
        // A huge result that is nearly right more likely has a few wrong samples than a shift, so start at that end.
        const bool backwards =
            parts_ >= onlyGatedFrom && problem_.transform().kind != Kind::C2R && trial.fit().error < 0.05;
        for (std::size_t turn = 0; turn < allCauses().size(); ++turn) {
            const Cause& cause = allCauses()[backwards ? allCauses().size() - 1 - turn : turn];
            throwIfStopped(problem_.stop());
            if (cause.infer == nullptr || (best_ && parts_ >= onlyGatedFrom))
                continue;
            for (Offer& offer : cause.infer(trial))
                if (const auto program = trial.program().with(cause, std::move(offer)))
                    tryInferred(*program, trial);
        }
    }

    void tryInferred(const Program& program, const Trial& from) {
        const bool sameRun =
            program.inputSteps() == from.program().inputSteps() && program.plan() == from.program().plan();
        if (!sameRun && !problem_.canRun())
            return;
        Trial trial(problem_, observed_, program, sameRun ? from.run() : runOf(program), from.reading());
        if (program.links().back()->effect.selfEvident)
            record(trial);
        else if (const auto scale = screened(trial.predicted(), trial.reading(), trial.allowance(), program.length()))
            settle(std::move(trial), *scale);
    }

    Trial trialOf(Program program, const Links& tail, const std::shared_ptr<const Run>& run, Reading reading) {
        if (program.length() == 0 && tail.empty() && reading == intended_.reading())
            return intended_;
        for (const auto& link : tail)
            program.append(link);
        return {problem_, observed_, std::move(program), run, reading};
    }

    std::optional<double> screened(const View& predicted, Reading reading, const Allowance& allowance, Index length) {
        spent_ += effortOfScreen;
        if (length < mostLinks())
            return screen_.nearlyMatches(predicted, reading, allowance);
        return screen_.matches(predicted, reading, allowance) ? std::optional(1.0) : std::nullopt;
    }

    /// Judges a trial that passed the screen, and if it fails, lets the causes from `first` on amend it.
    bool settle(Trial trial, double roughScale, std::size_t first = 0) {
        trial.setRoughScale(roughScale);
        const Program& program = trial.program();
        // Another form of the same cause isn't worth a pass over a huge array.
        if (parts_ >= onlyGatedFrom && best_ && program.hasCausesOf(findings_.proved.back().program()))
            return true;
        if (roughScale == 1 && program.length() > 0) {
            spent_ += effortOfTrial + effortPerPartStepped * static_cast<double>(observed_.knownCount()) *
                                          static_cast<double>(1 + program.outputSteps().size());
            if (trial.fit().holds)
                return record(trial);
        }
        bool settled = false;
        for (std::size_t next = first; next < allCauses().size() && program.length() < mostLinks(); ++next) {
            const Cause& cause = allCauses()[next];
            if (cause.amend == nullptr)
                continue;
            spent_ += effortOfTrial;
            for (Offer& offer : cause.amend(trial)) {
                const auto amended = program.with(cause, std::move(offer));
                if (amended && settle({problem_, observed_, *amended, trial.run(), trial.reading()}, 1, next + 1)) {
                    settled = true;
                    break;
                }
            }
        }
        return settled;
    }

    /// Whether the trial counts for anything.
    bool record(const Trial& trial) {
        const Rank rank(trial);
        const Proof proof = weigh(trial, intended_);
        if (proof == Proof::TooFewValues && rank.isPlain() && (!findings_.unproved || rank < Rank(*findings_.unproved)))
            findings_.unproved = trial;
        for (const auto& link : proof == Proof::TooFewValues ? trial.program().links() : Links())
            findings_.undecided.insert(link->cause);
        if (proof != Proof::Proved)
            return proof != Proof::Empty;
        if (!best_ || rank < *best_) {
            best_ = rank;
            limit_ = std::min(limit_, spent() + effortAfter(rank));
            findings_.proved.push_back(trial);
        } else if (findings_.proved.size() < mostFindings && rank.length <= best_->length) {
            findings_.proved.push_back(trial);
        }
        return true;
    }

    const Trial& intended_;
    Problem& problem_;
    const ObservedResult& observed_;
    const Screen screen_;
    const double parts_;
    const Index earlierPlans_ = problem_.transformer().plansMade();
    Chains chains_;
    Findings findings_;
    std::optional<Rank> best_;
    double spent_ = 0;
    double limit_ = 0;
};

} // namespace

Findings search(const Trial& intended) {
    return Search(intended).run();
}

} // namespace ffti::causes
