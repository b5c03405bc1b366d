#include "core/diagnosis/fit/problem.h"

#include "core/analysis/hermitian.h"
#include "core/array/operations.h"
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
    return engine(affordable ? engines::reference : engines::fftw).run(dense, input, stop).values;
}

Array asForm(const Array& array, const Form& form) {
    return converted(array, form.complex ? complexType(array.precision()) : realType(array.precision()));
}

bool hasImaginaryPart(const Parts& parts) {
    for (Index part = 1; part < parts.size(); part += 2)
        if (parts[part] != 0)
            return true;
    return false;
}

bool areWholeNumbers(const Parts& parts) {
    for (Index part = 0; part < parts.size(); ++part)
        if (std::isfinite(parts[part]) && parts[part] != std::floor(parts[part]))
            return false;
    return true;
}

double growthOf(const Transform& transform) {
    return std::sqrt(static_cast<double>(transform.length())) * transform.scale();
}

} // namespace

Allowance allowanceAfter(Allowance allowance, std::span<const Step* const> steps) {
    for (const Step* step : steps) {
        // Past a step that isn't linear, only relative errors can be followed.
        if (step->gain == 0 && allowance.rms > 0)
            allowance.relative = 3 * (allowance.relative + allowance.noise / allowance.rms);
        allowance.relative += step->looseness;
        allowance.noise *= step->gain;
        allowance.rms *= step->gain;
    }
    return allowance;
}

Problem::Problem(const Evidence& evidence, std::stop_token stop)
    : context_{.intended = evidence.transform,
               .hasInput = evidence.input && evidence.input->missingCount() == 0,
               .observedShape = evidence.observed.values.shape(),
               .observedIsComplex = evidence.observed.values.isComplex()},
      criteria_(evidence.criteria), stop_(std::move(stop)) {
    const Transform& intended = transform();
    intended.validate();
    if (!hasInput() && !evidence.expected)
        throw Error("{}", evidence.input ? "cells of the input were left out: print it whole, or save it to a file"
                                         : "there is nothing to compare with: give an input or an expected result");
    if (evidence.expected && evidence.expected->values.shape() != intended.outputShape())
        throw Error("{} gives a {} result, and the expected one is {}", intended.describe(),
                    formatShape(intended.outputShape()), formatShape(evidence.expected->values.shape()));
    if (hasInput())
        given_ = evidence.input->values;
    expected_ = asForm(evidence.expected ? evidence.expected->values : referenceResult(intended, given_, stop_),
                       outputForm(intended));

    if (criteria_.format)
        count_ = areWholeNumbers(Parts(evidence.observed.values)) ? 1 : spacingOf(*criteria_.format);

    const Dataset& trusted = hasInput() ? *evidence.input : *evidence.expected;
    if (!trusted.printing)
        return;
    expectedIsWhole_ = trusted.missingCount() == 0;
    digits_.emplace(trusted, hasInput() ? TrustedDigits::Role::Input : TrustedDigits::Role::Result);
    if (const double rms = rmsOf(Parts(trusted.values)); rms > 0)
        printedNoise_ = digits_->rmsUnit() / rms;
}

void Problem::prepareSearch(bool brokenEdges) {
    const Kind kind = transform().kind;
    if (hasInput())
        context_.brokenEdges = brokenEdges;
    else if (kind == Kind::R2C)
        context_.brokenEdges = !checkHermitian(expected_, transform(), digits_ ? digits_->rmsUnit() : 0).holds();
    if (kind != Kind::C2C || !canRun())
        return;
    if (hasInput())
        context_.realInput = !given_.isComplex() || !hasImaginaryPart(Parts(given_));
    else
        context_.realInput = expectedMirrorsItself();
}

/// That shows the input to be real, and a few bins are enough to see it.
bool Problem::expectedMirrorsItself() {
    const Indexer indexer(transform().shape);
    const double slack = 3 * allowance(transform(), *intendedRun(), Doubt::Given).floor();
    for (Index cell = 0; cell < expected_.size(); cell += 1 + expected_.size() / 512) {
        const Index partner = indexer.offset(indexer.mirrored(indexer.cell(cell), setOf(transform().axes)));
        if (std::abs(expected_.at(cell) - std::conj(expected_.at(partner))) > slack)
            return false;
    }
    return true;
}

const Parts& Problem::input() {
    if (input_.size() > 0)
        return input_;
    const Parts result(expected_);
    input_ =
        hasInput() ? Parts(asForm(given_, inputForm(transform()))) : transformer_.runBackwards(transform(), {&result});
    return input_;
}

const std::shared_ptr<const Run>& Problem::intendedRun() {
    if (!intendedRun_) {
        const Parts result(expected_);
        const double rms = rmsOf(result);
        intendedRun_ = std::make_shared<const Run>(Run{result, rms});
        intendedTolerance_ =
            roundingTolerance(transform(), expected_, expected_.isComplex() ? std::sqrt(2.0) * rms : rms);
    }
    return intendedRun_;
}

std::shared_ptr<const Run> Problem::run(const Program& program) {
    if (program.runsAsIntended())
        return intendedRun();
    throwIfStopped(stop_);
    return std::make_shared<const Run>(transformer_.run(program, input()));
}

Allowance Problem::allowance(const Transform& plan, const Run& run, Doubt doubt) {
    const bool isIntended = &run == intendedRun().get();
    Allowance allowance{.relative = isIntended ? intendedTolerance_ : roundingTolerance(plan, run.rms), .rms = run.rms};
    if (doubt == Doubt::Given || !mayBeTyped())
        allowance.noise = printedNoise_ * intendedRun()->rms * growthOf(plan) / growthOf(transform());
    if (criteria_.tolerance) {
        allowance.relative = *criteria_.tolerance;
        allowance.stated = true;
    } else if (criteria_.format) {
        allowance.relative = std::min(toleranceOf(*criteria_.format, plan, count_, run.rms), largestAgreement);
    } else if (doubt == Doubt::Given && plan.precision == Precision::Double) {
        allowance.hidden = allowance.relative * epsilonOf(Precision::Single) / epsilonOf(Precision::Double);
    }
    return allowance;
}

} // namespace ffti::causes
