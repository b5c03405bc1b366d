#include "core/diagnosis/fit/trial.h"

#include "core/analysis/hermitian.h"

#include <cmath>
#include <utility>

namespace ffti::causes {

View resultView(const Run& run, const Steps& steps) {
    constexpr double roundingOfDouble = 1e-12;
    return {&run.result, steps, View::Holes::Marked, roundingOfDouble * run.rms};
}

Trial::Trial(Problem& problem, const ObservedResult& observed, Program program, std::shared_ptr<const Run> run,
             Reading reading)
    : problem_(&problem), observed_(&observed), program_(std::move(program)), run_(std::move(run)), reading_(reading),
      allowance_(problem.allowance(program_.plan(), *run_).after(program_.outputSteps())) {}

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

bool Trial::isOverlong() const {
    Index room = std::max(program_.form().parts(), outputForm(problem_->transform()).parts());
    for (const Step* step : program_.outputSteps())
        room = std::max(room, step->room);
    return observed_->extent(reading_) > room;
}

const Parts& Trial::planInput() const {
    if (!planInput_) {
        const Transform& plan = program_.plan();
        const Parts& given = run_->input.size() > 0 ? run_->input : problem_->input();
        planInput_ = plan.kind == Kind::C2R ? Parts(repairedHermitian(given.array(), plan)) : given;
    }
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

Trial bestTrial(Problem& problem, const ObservedResult& observed, const Program& program) {
    const auto run = problem.run(program);
    const auto merit = [](const Trial& trial) {
        return (trial.isOverlong() ? 0 : 2) + (trial.fit().holdsPooled ? 1 : 0);
    };
    std::optional<Trial> best;
    for (const Reading reading : observed.readings(program.form())) {
        Trial trial(problem, observed, program, run, reading);
        // Unless another is far better, the likelier reading stands.
        if (!best || merit(trial) > merit(*best) ||
            (merit(trial) == merit(*best) && !trial.fit().holdsPooled &&
             trial.fit().error < std::min(0.3, best->fit().error / 3)))
            best = std::move(trial);
    }
    return std::move(*best);
}

} // namespace ffti::causes
