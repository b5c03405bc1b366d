#include "core/analysis/norms.h"
#include "core/array/cells.h"
#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/fit/trial.h"

#include <cmath>

namespace ffti {
namespace {

using namespace causes;

/// A result in the output shape, and for each cell what its last digit is worth, or NaN if it is missing.
class BinsBuilder {
public:
    explicit BinsBuilder(const Form& form)
        : values_(form, notANumber), units_(form.shape, notANumber), width_(form.width()) {}

    /// The cell's other part is 0 until it is set.
    void set(Index part, double value, double unit) {
        double& cellUnit = units_[part / width_];
        if (std::isnan(cellUnit))
            std::fill_n(&values_[part - part % width_], width_, 0.0);
        values_[part] = value;
        cellUnit = std::fmax(cellUnit, unit);
    }

    Dataset finish(const Dataset& source) {
        const bool whole = std::ranges::none_of(units_.values(), [](double unit) { return std::isnan(unit); });
        Dataset result{values_.finish().array(), source.name};
        if (source.printing)
            result.printing = {source.printing->digits, source.printing->integers, units_.finish()};
        else if (!whole)
            result.printing = {std::numeric_limits<double>::max_digits10, false, units_.finish()};
        return result;
    }

private:
    PartsBuilder values_;
    ArrayBuilder<double> units_;
    Index width_;
};

/// Calls visit(observed part, buffer part) for each known part that lands in the form.
template <typename Visit>
void forEachShownPart(const ObservedResult& observed, Reading reading, const Form& form, Visit visit) {
    const Index parts = form.parts();
    for (Index number = 0; number < observed.knownCount(); ++number) {
        const Index part = observed.known(number);
        if (const Index shown = bufferPart(reading, part); shown >= 0 && shown < parts)
            visit(part, shown);
    }
}

/// Of the placements of the observed values, the first that the program fits.
Trial trialFor(Problem& problem, const std::vector<ObservedResult>& placements, const Program& program) {
    for (const ObservedResult& observed : placements)
        if (Trial trial = bestTrial(problem, observed, program, Doubt::Given); trial.holds() || placements.size() == 1)
            return trial;
    return bestTrial(problem, placements.front(), program, Doubt::Given);
}

/// The plan's result as it was observed, if no cell is half lost. A part that was dropped for being 0 is put back.
std::optional<Parts> recoveredResult(const Trial& trial) {
    if (trial.knownShare() == 0)
        return std::nullopt;
    const Parts& traced = *trial.observedResult();
    const Form form = outputForm(trial.program().plan());
    if (trial.knownShare() == 1 || !form.complex)
        return traced;
    const double floor = trial.problem().allowance(trial.program().plan(), *trial.run(), trial.doubt()).floor();
    PartsBuilder result(form);
    for (Index part = 0; part < result.size(); ++part) {
        const bool halfLost = std::isnan(traced[part]) && !std::isnan(traced[part ^ 1]);
        if (halfLost && !(std::abs(trial.run()->result[part]) <= floor))
            return std::nullopt;
        result[part] = halfLost ? 0 : traced[part];
    }
    return result.finish();
}

/// The intended transform of the input that the result leads back to, if that loses no accuracy.
std::optional<Parts> recomputed(const Trial& trial, const Parts& result) {
    Problem& problem = trial.problem();
    const Program& program = trial.program();
    const Parts implied =
        program.plan().axes.empty() ? result : problem.transformer().runBackwards(program.plan(), {&result});
    const auto input = tracedBack({&implied}, implied.size(), program.inputSteps(), inputForm(problem.transform()));
    if (!input)
        return std::nullopt;
    const Parts again = problem.transformer().run(problem.transform(), {&*input}).result;
    const ErrorNorms norms = measureError(again.array(), problem.expected());
    const double tolerance =
        trial.with(Program(problem.context())).allowance().relative + 2 * trial.fit().printedTolerance;
    return norms.nonFinite == 0 && norms.relativeL2 <= tolerance ? std::optional(again) : std::nullopt;
}

Dataset asUndone(const Parts& result, const Trial& trial) {
    const Form form = outputForm(trial.problem().transform());
    // The digits no longer belong to particular cells, so each gets an equal share.
    const double unit = trial.observed().isPrinted() ? 2 * trial.fit().printedTolerance * rmsOf(result) : 0;
    BinsBuilder bins(form);
    for (Index part = 0; part < result.size(); ++part)
        if (!std::isnan(result[part]))
            bins.set(part, result[part], unit);
    return bins.finish(trial.observed().dataset());
}

Undone withCounterpart(const Trial& trial) {
    const Form form = outputForm(trial.problem().transform());
    const ObservedResult& observed = trial.observed();
    // Where nothing at all was written, the fill is all there is to compare.
    View predicted = trial.predicted();
    predicted.holes = trial.fit().scored == 0 ? View::Holes::Filled : View::Holes::Marked;
    BinsBuilder bins(form);
    PartsBuilder counterpart(form, 0);
    forEachShownPart(observed, trial.reading(), form, [&](Index part, Index shown) {
        if (const double prediction = predicted[shown]; !std::isnan(prediction)) {
            bins.set(shown, observed.parts()[part], observed.unit(part));
            counterpart[shown] = prediction;
        }
    });
    return {bins.finish(observed.dataset()), counterpart.finish().array()};
}

} // namespace

Dataset observedOnBins(const Evidence& evidence) {
    const Form form = outputForm(evidence.transform);
    const std::vector<ObservedResult> placements = placementsOf(evidence.observed, evidence.transform);
    const ObservedResult* observed = &placements.front();
    const Dataset& first = observed->dataset();
    if (first.values.size() == form.cells() && observed->isComplex() == form.complex)
        return withCellsMoved(first, [&](const Array& array) { return array.reshaped(form.shape); });

    Reading reading = observed->readings(form).front();
    const bool canCompare = evidence.expected || (evidence.input && evidence.input->missingCount() == 0);
    if (canCompare && (observed->readings(form).size() > 1 || placements.size() > 1)) {
        Problem problem(evidence, {});
        const Trial trial = trialFor(problem, placements, Program(problem.context()));
        observed = &trial.observed();
        reading = trial.reading();
    }
    BinsBuilder bins(form);
    forEachShownPart(*observed, reading, form,
                     [&](Index part, Index shown) { bins.set(shown, observed->parts()[part], observed->unit(part)); });
    return bins.finish(observed->dataset());
}

Undone undo(const Chain& chain, const Evidence& evidence) {
    Problem problem(evidence, {});
    // Some mistakes can be made only with what the search knew, such as that the input is real.
    problem.prepareSearch(true);
    const std::vector<ObservedResult> placements = placementsOf(evidence.observed, evidence.transform);
    const Program program(problem.context(), chain);
    const Trial trial = trialFor(problem, placements, program);
    // A kernel can't be run backwards.
    if (program.kernel() != nullptr)
        return withCounterpart(trial);
    std::optional<Parts> result = recoveredResult(trial);
    if (result && !program.runsAsIntended())
        result = recomputed(trial, *result);
    return result ? Undone{asUndone(*result, trial)} : withCounterpart(trial);
}

} // namespace ffti
