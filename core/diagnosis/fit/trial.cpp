#include "core/diagnosis/fit/trial.h"

#include "core/analysis/hermitian.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/fit/local_error.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <utility>

namespace ffti::causes {
namespace {

double shareOfExactValues(const Fit& fit) {
    const auto isExact = [&](const Residual& value) { return value.size < fit.residual / 100; };
    constexpr Index fewestValues = 8;
    const Index count = std::max(std::ssize(fit.informative), fewestValues);
    return static_cast<double>(std::ranges::count_if(fit.informative, isExact)) / static_cast<double>(count);
}

} // namespace

View resultView(const Run& run, const Steps& steps) {
    constexpr double roundingOfDouble = 1e-12;
    return {&run.result, steps, View::Holes::Marked, roundingOfDouble * run.rms};
}

Trial::Trial(Problem& problem, const ObservedResult& observed, Program program, std::shared_ptr<const Run> run,
             Reading reading, Doubt doubt)
    : problem_(&problem), observed_(&observed), program_(std::move(program)), run_(std::move(run)), reading_(reading),
      doubt_(doubt),
      allowance_(allowanceAfter(problem.allowance(program_.plan(), *run_, doubt), program_.outputSteps())) {
    // A number that was fitted to printed values takes on a share of their rounding.
    const auto fitted = static_cast<double>(program_.fittedNumbers());
    allowance_.noise += 2 * observed.rmsUnit() * std::sqrt(fitted / static_cast<double>(observed.knownCount()));
}

Trial Trial::with(Program program) const {
    auto run = program.runsLike(program_) ? run_ : problem_->run(program);
    return {*problem_, *observed_, std::move(program), std::move(run), reading_, doubt_};
}

View Trial::predicted() const {
    return resultView(*run_, program_.outputSteps());
}

View Trial::observedBuffer() const {
    if (reading_ != Reading::Parts && !readingStep_) {
        readingStep_ = std::make_shared<const Step>(observed_->asBuffer(reading_));
        readingSteps_ = {readingStep_.get()};
    }
    return {&observed_->parts(), readingSteps_};
}

const Fit& Trial::fit() const {
    if (!fit_)
        fit_ = measureFit(*observed_, reading_, predicted(), allowance_, problem_->stop());
    return *fit_;
}

bool Trial::holds() const {
    if (!holds_)
        holds_ = fit().agrees && matchesTrustedDigits() && !hiddenError(*this);
    return *holds_;
}

bool Trial::matchesTrustedDigits() const {
    // A chain of real mistakes has its own proof, and its fitted numbers would move the implied values.
    if (allowance_.noise == 0 || run_ != problem_->intendedRun() || !program_.onlyRounds())
        return true;
    const double arithmetic = std::max(allowance_.relative, allowance_.hidden) * allowance_.rms;
    if (fit().errorBeyondDigits <= allowance_.relative)
        return true;
    // With no way back to the input, a loss of precision mustn't hide behind digits that are far coarser.
    if (observedResult() == nullptr)
        return program_.length() == 0 || fit().errorBeyondDigits <= 4 * allowance_.relative;
    // Cutting, the worst way to print, errs by a whole unit. Steps may have scaled that since the plan ran.
    const double slack = (std::min(arithmetic, fit().digits + allowance_.relative * allowance_.rms) + fit().digits) *
                         run_->rms / allowance_.rms;
    const Transform& plan = program_.plan();
    if (!problem_->hasInput())
        return problem_->digits()->couldShow({{observedResult()}, slack}, {&run_->result}, outputForm(plan));
    if (knownShare() < 1)
        return true;
    const TrustedDigits::Implied implied{.values = {impliedInput()},
                                         .slack = slack * backwardGain(plan),
                                         .unmovedBins = shareOfExactValues(fit()),
                                         .isFromText = fit().digits > 0};
    return problem_->digits()->couldShow(implied, {&planInput()}, inputForm(plan));
}

std::string Trial::worstCell() const {
    const Form form = program_.form();
    const Index part = std::clamp<Index>(bufferPart(reading_, fit().worst.front().part), 0, form.parts() - 1);
    return formatCell(part / form.width(), form.shape);
}

bool Trial::isOverlong() const {
    Index room = std::max(program_.form().parts(), outputForm(problem_->transform()).parts());
    for (const Step* step : program_.outputSteps())
        room = std::max(room, step->room);
    return observed_->extent(reading_) > room;
}

const Parts& Trial::givenInput() const {
    if (!givenInput_) {
        const Form form = inputForm(program_.plan());
        const Parts& input = problem_->input();
        const bool unchanged = program_.inputSteps().empty() && form == inputForm(problem_->transform());
        givenInput_ = unchanged ? input : materialised({&input, program_.inputSteps(), View::Holes::Filled}, form);
    }
    return *givenInput_;
}

const Parts& Trial::planInput() const {
    const Transform& plan = program_.plan();
    if (plan.kind != Kind::C2R)
        return givenInput();
    if (!planInput_)
        planInput_ = Parts(repairedHermitian(givenInput().array(), plan));
    return *planInput_;
}

const Parts* Trial::observedResult() const {
    if (!std::exchange(traced_, true)) {
        const Index size = run_->result.size();
        if (program_.outputSteps().empty() && reading_ == Reading::Parts && observed_->parts().size() == size && fit_ &&
            fit_->scored == size && fit_->nonFinite == 0) {
            observedResult_ = observed_->parts();
            knownShare_ = 1;
        } else {
            observedResult_ = tracedBack(observedBuffer(), observed_->extent(reading_), program_.outputSteps(),
                                         outputForm(program_.plan()));
            Index known = 0;
            for (Index part = 0; observedResult_ && part < size; ++part)
                known += std::isfinite((*observedResult_)[part]) ? 1 : 0;
            knownShare_ = static_cast<double>(known) / static_cast<double>(size);
        }
    }
    return observedResult_ ? &*observedResult_ : nullptr;
}

double Trial::knownShare() const {
    return observedResult() != nullptr ? knownShare_ : 0;
}

const Parts* Trial::impliedInput() const {
    const Transform& plan = program_.plan();
    if (!impliedInput_ && problem_->canRun() && !plan.axes.empty() && knownShare() > 0) {
        const Step completing(outputForm(plan), [this](const View& seen, Index part) {
            return std::isfinite(seen[part]) ? seen[part] : run_->result[part];
        });
        const Steps steps = knownShare_ < 1 ? Steps{&completing} : Steps{};
        throwIfStopped(problem_->stop());
        impliedInput_ = problem_->transformer().runBackwards(plan, {observedResult(), steps});
    }
    return impliedInput_ ? &*impliedInput_ : nullptr;
}

Trial bestTrial(Problem& problem, const ObservedResult& observed, const Program& program, Doubt doubt) {
    const auto run = problem.run(program);
    const auto merit = [](const Trial& trial) { return std::pair(!trial.isOverlong(), trial.holds()); };
    const auto beats = [&](const Trial& trial, const Trial& likelier) {
        if (merit(trial) != merit(likelier))
            return merit(trial) > merit(likelier);
        // Unless another is far closer, the likelier reading stands.
        return !trial.holds() && trial.fit().error < std::min(0.3, likelier.fit().error / 3);
    };
    std::optional<Trial> best;
    for (const Reading reading : observed.readings(program.form())) {
        Trial trial(problem, observed, program, run, reading, doubt);
        if (!best || beats(trial, *best))
            best = std::move(trial);
    }
    return std::move(*best);
}

} // namespace ffti::causes
