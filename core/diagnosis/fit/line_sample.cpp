#include "core/diagnosis/fit/line_sample.h"

#include "core/diagnosis/search/policy.h"
#include "core/support/parallel.h"

#include <cmath>
#include <numeric>

namespace ffti::causes {
namespace {

bool takesKernel(const Trial& trial) {
    const Program& program = trial.program();
    if (!trial.problem().canRun() || !program.runsAsIntended())
        return false;
    if (program.length() == 0)
        return true;
    const bool common = program.length() == 1 && program.links().front()->rarity == Rarity::Common;
    return common && trial.run()->result.size() <= policy::mostPartsForKernelInChain;
}

/// In a batch, the row that is furthest off.
Coordinates startOfLines(const Trial& trial) {
    const Transform& plan = trial.program().plan();
    const Form form = outputForm(plan);
    if (trial.program().length() > 0 || trial.fit().worst.empty())
        return {};
    const Index cell = bufferPart(trial.reading(), trial.fit().worst.front().part) / form.width();
    Coordinates start = Indexer(form.shape).cell(std::clamp<Index>(cell, 0, form.cells() - 1));
    for (const int axis : plan.axes)
        start[axis] = 0;
    return start;
}

LineSample lineAlong(const Trial& trial, int axis, Coordinates bin) {
    const Transform& plan = trial.program().plan();
    const Form form = outputForm(plan);
    const Index length = plan.shape[axis];
    const Indexer stored(form.shape);
    const Bins bins(plan);
    const View right{&trial.run()->result};
    const View seen = trial.program().length() == 0 ? trial.observedBuffer() : View{trial.observedResult()};
    LineSample line{.axis = axis, .sign = signOf(plan)};
    stages::Line meant;
    for (bin[axis] = 0; bin[axis] < length; ++bin[axis]) {
        const Origin origin = plan.kind == Kind::R2C ? bins[bin] : Origin{stored.offset(bin)};
        const Complex value = right.cell(origin.cell, form.complex);
        meant.push_back(Complex(value.real(), origin.imaginary * value.imag()) / static_cast<double>(length));
        Complex observed(notANumber, notANumber);
        if (stored.contains(bin))
            observed = form.complex ? seen.cell(origin.cell, true) : Complex(seen[origin.cell], notANumber);
        line.observed.push_back(observed);
    }
    line.input = stages::rightDft(length, -line.sign)(meant);
    const Allowance& allowance = trial.allowance();
    line.noise = allowance.relative * allowance.rms + allowance.noise + trial.observed().rmsUnit() / 2;
    return line;
}

std::vector<LineSample> wrongLinesOf(const Trial& trial) {
    if (!takesKernel(trial))
        return {};
    if (trial.program().length() > 0 && trial.observedResult() == nullptr)
        return {};
    const Transform& plan = trial.program().plan();
    std::vector<LineSample> lines;
    for (const int axis : plan.axes) {
        const Index length = plan.shape[axis];
        if (length < policy::shortestKernelLine || length > policy::longestKernelLine)
            continue;
        LineSample line = lineAlong(trial, axis, startOfLines(trial));
        // Any scale of a right line is no fault of the kernel.
        const double error = line.errorOf(stages::rightDft(length, line.sign)(line.input));
        if (error > roundingTolerance(plan))
            lines.insert(lines.begin(), std::move(line));
    }
    return lines;
}

Offers closestOf(const Offers& candidates, const Trial& trial, const Cause& cause, double errorOfRight,
                 const std::function<double(const Kernel&)>& errorOf) {
    const Setting setting = trial.program().next(BufferId::Input);
    std::vector<double> errors(candidates.size(), notANumber);
    // On small arrays this is called for many chains, and waking other threads would cost more than it saves.
    const bool isHuge = trial.run()->result.size() >= policy::onlyGatedFrom;
    parallelFor(std::ssize(candidates), isHuge ? 4 : std::ssize(candidates) + 1, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            throwIfStopped(trial.problem().stop());
            const auto effect = cause.effect({cause.id, candidates[i].form, candidates[i].parameters}, setting);
            if (effect && effect->kernel)
                errors[i] = errorOf(*effect->kernel);
        }
    });
    const double largest = std::min(errorOfRight / policy::leastImprovement, largestAgreement);
    double least = largest;
    for (const double error : errors)
        least = std::fmin(least, error);
    const double close = std::min(largest, 2 * least + roundingTolerance(setting.plan));
    Offers offers;
    for (std::size_t i = 0; i < candidates.size() && offers.size() < policy::mostKernelsRun; ++i)
        if (errors[i] <= close)
            offers.push_back(candidates[i]);
    return offers;
}

/// A kernel's first parameter is its set of axes.
Offers alongAxes(Offers offers, AxisSet axes) {
    for (Offer& offer : offers)
        offer.parameters.front() = axes;
    return offers;
}

} // namespace

bool LineSample::isWhole() const {
    return std::ranges::all_of(observed, [](Complex value) { return std::isfinite(value.real() + value.imag()); });
}

std::vector<double> LineSample::residualOf(const stages::Line& result) const {
    const auto partOf = [](const stages::Line& values, Index part) {
        return part % 2 == 0 ? values[part / 2].real() : values[part / 2].imag();
    };
    long double products = 0;
    long double resultSquares = 0;
    long double observedSquares = 0;
    for (Index part = 0; part < 2 * length(); ++part) {
        const long double seen = partOf(observed, part);
        const long double made = partOf(result, part);
        if (!std::isfinite(seen))
            continue;
        products += seen * made;
        resultSquares += made * made;
        observedSquares += seen * seen;
    }
    const auto scale = static_cast<double>(resultSquares > 0 ? products / resultSquares : 0);
    const auto norm = static_cast<double>(std::sqrt(observedSquares));
    std::vector<double> residual(2 * length());
    for (Index part = 0; part < 2 * length(); ++part)
        if (std::isfinite(partOf(observed, part)))
            residual[part] = (partOf(observed, part) - scale * partOf(result, part)) / norm;
    return residual;
}

double LineSample::errorOf(const stages::Line& result) const {
    const std::vector<double> residual = residualOf(result);
    return std::sqrt(std::inner_product(residual.begin(), residual.end(), residual.begin(), 0.0));
}

Offers inferKernels(const Trial& trial, const KernelFinder& find) {
    const Transform& plan = trial.program().plan();
    const AxisSet all = setOf(plan.axes) & longAxes(plan.shape);
    const std::vector<LineSample> lines = wrongLinesOf(trial);
    if (std::popcount(all) == 1)
        return lines.empty() ? Offers() : find(lines.front(), all, trial);
    Offers everywhere;
    Offers onOneAxis;
    int axesWithFault = 0;
    for (const LineSample& line : lines) {
        const Offers own = find(line, 1U << line.axis, trial);
        // A small array is tried whole. Of a large one only the line is, and that is the same either way.
        const bool isSmall = trial.run()->result.size() <= policy::mostPartsForKernelOnArray;
        if (everywhere.empty())
            everywhere = isSmall ? find(line, all, trial) : alongAxes(own, all);
        axesWithFault += own.empty() ? 0 : 1;
        std::ranges::copy(own, std::back_inserter(onOneAxis));
    }
    // Each offer costs a run on the whole array, so the likelier come first.
    const bool showsOnEveryAxis = axesWithFault == std::popcount(all);
    everywhere.insert(showsOnEveryAxis ? everywhere.end() : everywhere.begin(), onOneAxis.begin(), onOneAxis.end());
    return everywhere;
}

Offers reproducing(const LineSample& line, const Trial& trial, const Cause& cause, const Offers& candidates) {
    const double errorOfRight = line.errorOf(stages::rightDft(line.length(), line.sign)(line.input));
    return closestOf(candidates, trial, cause, errorOfRight, [&](const Kernel& kernel) {
        return line.errorOf(kernel.transformOf(line.length(), line.sign)(line.input));
    });
}

Offers reproducingArray(const Trial& trial, const Cause& cause, const Offers& candidates) {
    const Transform& plan = trial.program().plan();
    if (trial.program().length() > 0 || trial.run()->result.size() > policy::mostPartsForKernelOnArray)
        return {};
    const Form form = outputForm(plan);
    const auto flattened = [&](const View& buffer) {
        stages::Line cells(form.cells());
        for (Index cell = 0; cell < form.cells(); ++cell)
            cells[cell] = buffer.cell(cell, form.complex);
        return cells;
    };
    const LineSample whole{.observed = flattened(trial.observedBuffer())};
    const double errorOfRight = whole.errorOf(flattened({&trial.run()->result}));
    return closestOf(candidates, trial, cause, errorOfRight, [&](const Kernel& kernel) {
        const Parts result = runKernel(kernel, plan, {&trial.planInput()});
        return whole.errorOf(flattened({&result}));
    });
}

Effect effectOfKernel(Kernel kernel, const Transform& plan, double rounding) {
    Step step(outputForm(plan));
    step.looseness = rounding;
    return {
        .kernel = std::move(kernel), .output = std::move(step), .choices = policy::kernelsTried, .hasLookalikes = true};
}

} // namespace ffti::causes
