#include "core/diagnosis/fit/problem.h"

#include "core/analysis/tolerance.h"
#include "core/array/operations.h"
#include "core/diagnosis/fit/observed_result.h"
#include "core/engines/engine.h"

#include <cmath>

namespace ffti::causes {
namespace {

Array referenceResult(const Transform& transform, const Array& input, const std::stop_token& stop) {
    // Long double takes ten times as long, and the tolerance leaves room for the rounding of two results.
    constexpr Index mostInLongDouble = 1 << 18;
    const bool affordable = transform.precision == Precision::Single || input.size() <= mostInLongDouble;
    Transform dense = transform;
    dense.placement = Placement::OutOfPlace;
    return engine(affordable ? EngineId::Reference : EngineId::Fftw).run(dense, input, stop).values;
}

Array asForm(const Array& array, const Form& form) {
    return converted(array, form.complex ? complexType(array.precision()) : realType(array.precision()));
}

/// Small whole numbers count as exact if they may have been typed.
double rmsUnit(const Dataset& dataset, bool mayBeTyped) {
    const ObservedResult printed(dataset);
    long double sum = 0;
    for (Index number = 0; number < printed.knownCount(); ++number) {
        const Index part = printed.known(number);
        const long double unit = printed.unit(part);
        sum += mayBeTyped && unit == 1 && std::abs(printed.parts()[part]) < 100 ? 0 : unit * unit;
    }
    return static_cast<double>(std::sqrt(sum / printed.knownCount()));
}

bool hasImaginaryPart(const Parts& parts) {
    for (Index part = 1; part < parts.size(); part += 2)
        if (parts[part] != 0)
            return true;
    return false;
}

double growthOf(const Transform& transform) {
    return std::sqrt(static_cast<double>(transform.length())) * transform.scale();
}

} // namespace

Allowance Allowance::after(std::span<const Step* const> steps) const {
    Allowance result = *this;
    for (const Step* step : steps) {
        // Past a step that isn't linear, only relative errors can be followed.
        if (step->gain == 0 && result.rms > 0)
            result.relative = 3 * (result.relative + result.noise / result.rms);
        result = {result.relative + step->looseness, result.noise * step->gain, result.rms * step->gain};
    }
    return result;
}

double inputUnit(const Dataset& input) {
    return !input.printing || input.printing->integers ? 0 : rmsUnit(input, true);
}

Problem::Problem(const Evidence& evidence, std::stop_token stop)
    : context_{.intended = evidence.transform, .observedShape = evidence.observed.values.shape()},
      stop_(std::move(stop)), hasInput_(evidence.input && evidence.input->missingCount() == 0) {
    const Transform& intended = transform();
    intended.validate();
    if (!hasInput_ && !evidence.expected)
        throw Error("{}", evidence.input ? "cells of the input were left out: print it whole, or save it to a file"
                                         : "there is nothing to compare with: give an input or an expected result");
    if (evidence.expected && evidence.expected->values.shape() != intended.outputShape())
        throw Error("{} gives a {} result, and the expected one is {}", intended.describe(),
                    formatShape(intended.outputShape()), formatShape(evidence.expected->values.shape()));
    if (hasInput_)
        given_ = evidence.input->values;
    expected_ = asForm(evidence.expected ? evidence.expected->values : referenceResult(intended, given_, stop_),
                       outputForm(intended));

    const Dataset& trusted = hasInput_ ? *evidence.input : *evidence.expected;
    if (!trusted.printing)
        return;
    expectedIsWhole_ = trusted.missingCount() == 0;
    const double rms = rmsOf(Parts(trusted.values));
    printedNoise_ = rms > 0 ? (hasInput_ ? inputUnit(trusted) : rmsUnit(trusted, false)) / rms : 0;
}

void Problem::prepareSearch(bool brokenEdges) {
    context_.brokenEdges = brokenEdges || !hasInput_;
    if (transform().kind != Kind::C2C || !canRun())
        return;
    if (hasInput_) {
        context_.realInput = !given_.isComplex() || !hasImaginaryPart(Parts(given_));
        return;
    }
    // The input is real if the spectrum mirrors itself, and a few bins show that.
    const Indexer grid(transform().shape);
    const double slack = 3 * allowance(transform(), *intendedRun()).floor();
    context_.realInput = true;
    for (Index cell = 0; cell < expected_.size(); cell += 1 + expected_.size() / 512) {
        const Index partner = grid.offset(grid.mirrored(grid.cell(cell), setOf(transform().axes)));
        if (std::abs(expected_.at(cell) - std::conj(expected_.at(partner))) > slack)
            context_.realInput = false;
    }
}

const Parts& Problem::input() {
    if (input_.size() > 0)
        return input_;
    const Parts result(expected_);
    input_ =
        hasInput_ ? Parts(asForm(given_, inputForm(transform()))) : transformer_.runBackwards(transform(), {&result});
    return input_;
}

const std::shared_ptr<const Run>& Problem::intendedRun() {
    if (!intendedRun_) {
        const Parts result(expected_);
        intendedRun_ = std::make_shared<const Run>(Run{{}, result, rmsOf(result)});
    }
    return intendedRun_;
}

std::shared_ptr<const Run> Problem::run(const Program& program) {
    if (program.inputSteps().empty() && program.plan() == transform())
        return intendedRun();
    throwIfStopped(stop_);
    return std::make_shared<const Run>(
        transformer_.run(program.plan(), {&input(), program.inputSteps(), View::Holes::Filled}));
}

Allowance Problem::allowance(const Transform& plan, const Run& run) {
    const double usualRms = intendedRun()->rms * growthOf(plan) / growthOf(transform());
    return {roundingTolerance(plan, run.rms), typed_ ? 0 : printedNoise_ * usualRms, run.rms};
}

} // namespace ffti::causes
