#include "core/teaching/stage_trace.h"

#include "core/diagnosis/model/program.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>

namespace ffti {
namespace {

using stages::Line;

struct SideKernel {
    SideId side;
    causes::Kernel kernel;
};

std::optional<causes::Kernel> stagedKernelOf(const Chain& chain, const Transform& transform) {
    const auto isInside = [](const Mistake& each) { return each.cause == "twiddle" || each.cause == "butterfly"; };
    // After another mistake on the input, the stages wouldn't see this signal.
    if (chain.empty() || !isInside(chain.front()))
        return std::nullopt;
    const causes::Context context{.intended = transform, .observedShape = transform.outputShape()};
    const Mistake& first = chain.front();
    // One that needs a real input doesn't apply here, and has no stages anyway.
    const auto program = causes::Program(context).with(causes::causeNamed(first.cause), {first.form, first.parameters});
    if (!program || program->kernel() == nullptr || !program->kernel()->stagesOf)
        return std::nullopt;
    return *program->kernel();
}

std::optional<causes::Kernel> stagedKernelOf(const Explanation& explanation, const Transform& transform) {
    // One that can't be undone here is about another transform, such as the way back.
    return explanation.canUndo ? stagedKernelOf(explanation.chain, transform) : std::nullopt;
}

std::optional<SideKernel> faultIn(const Comparison& comparison, const Assessment* assessment) {
    for (const SideId id : {SideId::B, SideId::A}) {
        const Side& side = comparison.experiment.side(id);
        for (const Chain* chain : {&side.planted, &side.undone})
            if (auto kernel = stagedKernelOf(*chain, comparison.transform()))
                return SideKernel{id, std::move(*kernel)};
    }
    if (assessment == nullptr || assessment->diagnosis.explanations.empty())
        return std::nullopt;
    for (const Explanation& explanation : assessment->diagnosis.explanations) {
        if (auto kernel = stagedKernelOf(explanation, comparison.transform()))
            return SideKernel{assessment->suspect, std::move(*kernel)};
        if (!explanation.tied)
            break;
    }
    return std::nullopt;
}

/// The first along which the rows and columns of an array are transformed, of those that have stages.
int tracedAxis(const Transform& transform, const std::optional<SideKernel>& fault) {
    for (const int axis : Axes(transform.axes.rbegin(), transform.axes.rend())) {
        const Index length = transform.shape[axis];
        if (fault && !causes::has(fault->kernel.axes, axis))
            continue;
        if (length > causes::policy::longestKernelLine)
            throw Error("Stages are drawn for up to {} points, and this transform has {}.",
                        causes::policy::longestKernelLine, length);
        if (stages::suits(stages::Algorithm::Radix2Time, length))
            return axis;
    }
    throw Error("Stages are drawn for a length that is a power of two, such as 8 or 1024. This transform is {}.",
                formatShape(transform.shape));
}

/// A half spectrum comes with the half that it implies. Missing values are NaN.
Line lineOf(const Dataset& data, const Transform& transform, int axis, const Position& start) {
    const bool isHalf = data.values.shape() != transform.shape;
    const causes::Bins bins(transform);
    const causes::Indexer grid(transform.shape);
    causes::Coordinates cell{};
    std::ranges::copy(start, cell.begin());
    Line line;
    for (; cell[axis] < transform.shape[axis]; ++cell[axis]) {
        const causes::Origin origin = isHalf ? bins[cell] : causes::Origin{grid.offset(cell)};
        const Complex value = data.isMissing(origin.cell) ? Complex(NAN, NAN) : data.values.at(origin.cell);
        line.emplace_back(value.real(), origin.imaginary * value.imag());
    }
    return line;
}

std::vector<Line> runForwards(const stages::StagedFft& fft, const Line& input) {
    std::vector<Line> buffers{fft.loaded(input)};
    for (const stages::Stage& stage : fft.stages) {
        buffers.push_back(buffers.back());
        fft.run(stage, buffers.back());
    }
    return buffers;
}

std::vector<Line> runBackwards(const stages::StagedFft& fft, const Line& result) {
    std::vector<Line> buffers{fft.leftFor(result)};
    for (std::size_t stage = fft.stages.size(); stage-- > 0;) {
        buffers.push_back(buffers.back());
        fft.undo(fft.stages[stage], buffers.back());
    }
    std::ranges::reverse(buffers);
    return buffers;
}

/// Unscaled. Nothing if it has holes, or went through other axes' transforms too.
std::optional<Line> resultLine(const Comparison& comparison, const StageTrace& trace) {
    const Transform& transform = comparison.transform();
    if (transform.length() != trace.length())
        return std::nullopt;
    Line line = lineOf(comparison.side(trace.side).data, transform, trace.axis, trace.start);
    for (Complex& value : line) {
        if (!std::isfinite(value.real() + value.imag()))
            return std::nullopt;
        value /= transform.scale();
    }
    return line;
}

} // namespace

bool StageTrace::isFaulty(Index stage) const {
    const stages::Stage& own = used.stages.at(stage);
    if (own.butterfly != stages::Butterfly::Right)
        return true;
    // A twiddle that was worked out again may differ in its last bits.
    const auto isSame = [](Complex a, Complex b) { return std::abs(a - b) < 1e-14; };
    return !std::ranges::equal(own.twiddles, right.stages.at(stage).twiddles, isSame);
}

Index StageTrace::sampleAt(Index place) const {
    return stages::decimatesInTime(right.algorithm) ? right.order.at(place) : place;
}

Index StageTrace::binAt(Index place) const {
    return stages::decimatesInTime(right.algorithm) ? place : right.order.at(place);
}

std::vector<std::vector<double>> StageTrace::errors() const {
    std::vector<std::vector<double>> result;
    for (std::size_t column = 0; column < buffers.size(); ++column) {
        const Line& meant = rightBuffers[column];
        long double squares = 0;
        for (const Complex value : meant)
            squares += std::norm(std::complex<long double>(value));
        const auto rms = static_cast<double>(std::sqrt(squares / length()));
        std::vector<double>& each = result.emplace_back(length());
        for (Index place = 0; place < length(); ++place)
            each[place] = std::abs(buffers[column][place] - meant[place]) / (rms > 0 ? rms : 1);
    }
    return result;
}

std::optional<stages::Algorithm> algorithmOfFault(const Comparison& comparison, const Assessment* assessment) {
    const auto fault = faultIn(comparison, assessment);
    return fault ? fault->kernel.algorithm : std::nullopt;
}

bool liesInStages(const Comparison& comparison, const Explanation& explanation) {
    return comparison.input && stagedKernelOf(explanation, comparison.transform());
}

StageTrace traceStages(const Comparison& comparison, const Assessment* assessment, stages::Algorithm algorithm,
                       Position through) {
    if (!comparison.input)
        throw Error("The stages start from the input, and this comparison has none.");
    const Transform& transform = comparison.transform();
    const auto fault = faultIn(comparison, assessment);
    const int axis = tracedAxis(transform, fault);
    const Index length = transform.shape[axis];
    const int sign = causes::signOf(transform);
    if (!stages::suits(algorithm, length))
        algorithm =
            stages::decimatesInTime(algorithm) ? stages::Algorithm::Radix2Time : stages::Algorithm::Radix2Frequency;
    stages::StagedFft used = fault ? fault->kernel.stagesOf(length, sign) : stages::StagedFft(algorithm, length, sign);

    through[axis] = 0;
    StageTrace trace{axis, through, {used.algorithm, length, sign}, std::move(used)};
    const Line input = lineOf(*comparison.input, transform, axis, through);
    trace.rightBuffers = runForwards(trace.right, input);
    trace.buffers = trace.rightBuffers;
    if (fault) {
        trace.source = StageTrace::Source::Fault;
        trace.side = fault->side;
        trace.buffers = runForwards(trace.used, input);
        return trace;
    }
    if (assessment != nullptr)
        trace.side = assessment->suspect;
    if (const auto result = comparison.agree ? std::nullopt : resultLine(comparison, trace)) {
        trace.source = StageTrace::Source::Result;
        trace.buffers = runBackwards(trace.right, *result);
    }
    return trace;
}

} // namespace ffti
