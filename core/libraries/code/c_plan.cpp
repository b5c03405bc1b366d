#include "core/libraries/code/c_plan.h"

#include "core/libraries/code/syntax.h"

#include <algorithm>

namespace ffti::libraries {
namespace {

Axes batchAxes(const Transform& transform) {
    Axes axes = allAxes(transform.rank());
    std::erase_if(axes, [&](int axis) { return transform.transforms(axis); });
    return axes;
}

/// The arguments that follow the sizes.
std::string fftwArguments(const CPlan& plan) {
    std::string arguments = fmt::format("{}, {}, ", plan.in, plan.out);
    if (!plan.transform.isReal())
        arguments += plan.transform.isInverse() ? "FFTW_BACKWARD, " : "FFTW_FORWARD, ";
    return arguments + "FFTW_ESTIMATE";
}

std::string fftwDimension(const CPlan& plan, int axis) {
    return fmt::format("    {{{}, {}, {}}}, /* axis {}{} */\n", plan.transform.shape[axis],
                       stridesOf(plan.inShape)[axis], stridesOf(plan.outShape)[axis], axis,
                       plan.transform.transforms(axis) ? "" : ", batch");
}

/// "R2C", "Z2Z" and so on.
std::string cufftType(const Transform& transform) {
    const char real = byPrecision(transform.precision, 'R', 'D');
    const char complex = byPrecision(transform.precision, 'C', 'Z');
    return {transform.kind == Kind::R2C ? real : complex, '2', transform.kind == Kind::C2R ? real : complex};
}

/// The sizes of the array that the sorted axes lie in, as cufftPlanMany sees a buffer of this shape.
Shape cufftEmbedding(const Axes& axes, const Shape& shape) {
    const Shape strides = stridesOf(shape);
    Shape embedding{shape[axes.front()]};
    for (std::size_t i = 1; i < axes.size(); ++i)
        embedding.push_back(strides[axes[i - 1]] / strides[axes[i]]);
    return embedding;
}

std::string cufftPlanMany(const CPlan& plan) {
    const Transform& transform = plan.transform;
    Axes axes = transform.axes;
    std::ranges::sort(axes);
    Shape lengths;
    for (const int axis : axes)
        lengths.push_back(transform.shape[axis]);

    std::string code = fmt::format("int n[] = {{{}}};\n", commaList(lengths));
    std::string layouts;
    for (const auto& [name, shape] : {std::pair("inembed", plan.inShape), std::pair("onembed", plan.outShape)}) {
        const Shape strides = stridesOf(shape);
        code += fmt::format("int {}[] = {{{}}};\n", name, commaList(cufftEmbedding(axes, shape)));
        layouts += fmt::format("    {}, {}, {}, /* stride, distance */\n", name, strides[axes.back()],
                               strides[batchAxes(transform).back()]);
    }
    return code + fmt::format("cufftPlanMany(&plan, {}, n,\n{}    CUFFT_{}, {});\n", axes.size(), layouts,
                              cufftType(transform), elementCount(transform.shape) / transform.length());
}

bool canRunInPlace(const Transform& transform) {
    return !transform.isReal() || transform.halvedAxis() == transform.rank() - 1;
}

} // namespace

CPlan::CPlan(const Transform& planned, std::string inputName, std::string outputName)
    : transform(planned), in(std::move(inputName)), out(std::move(outputName)),
      inPlace(planned.placement == Placement::InPlace && canRunInPlace(planned)), inShape(planned.inputShape()),
      outShape(planned.outputShape()) {
    if (!inPlace || !planned.isReal())
        return;
    Shape& realShape = planned.kind == Kind::R2C ? inShape : outShape;
    realShape.back() = 2 * halfLength(planned.shape.back());
}

std::string CPlan::placementNote() const {
    if (transform.placement != Placement::InPlace)
        return {};
    if (!inPlace)
        return fmt::format("Keep {} and {} apart: in place, the halved axis must be the last.", in, out);
    if (!transform.isReal())
        return fmt::format("In place, {} is {}.", out, in);
    return fmt::format("In place, {} is {}, and a real row takes the room of {} values.", out, in,
                       2 * halfLength(transform.shape.back()));
}

std::string cRealType(Precision precision) {
    return byPrecision(precision, "float", "double");
}

std::string cNumber(double factor) {
    if (const auto whole = wholeNumber(factor))
        return std::to_string(*whole);
    if (const auto divisor = wholeNumber(1 / factor))
        return fmt::format("1.0 / {}", *divisor);
    return fmt::format("{}", factor);
}

Index realsInResult(const Transform& transform) {
    return elementCount(transform.outputShape()) * (transform.kind == Kind::C2R ? 1 : 2);
}

std::string cScaleLoop(std::string_view array, Index count, double factor) {
    if (wholeNumber(factor) == 1)
        return {};
    return fmt::format("for (size_t i = 0; i < {}; i++)\n    {}[i] *= {};\n", count, array, cNumber(factor));
}

std::string cScaleLoop(const CPlan& plan) {
    const Transform& transform = plan.transform;
    const Index reals = transform.kind == Kind::C2R ? elementCount(plan.outShape) : realsInResult(transform);
    return cScaleLoop(fmt::format("(({} *){})", cRealType(transform.precision), plan.out), reals, transform.scale());
}

std::string fftwPrefix(Precision precision) {
    return byPrecision(precision, "fftwf", "fftw");
}

std::string fftwPlanning(const CPlan& plan) {
    const Transform& transform = plan.transform;
    const std::string prefix = fftwPrefix(transform.precision);
    const std::string kind = transform.isReal() ? "_" + nameOf(transform.kind) : "";
    if (transform.axes == allAxes(transform.rank()))
        return fmt::format("{0}_plan plan = {0}_plan_dft{1}_{2}d(\n    {3}, {4});\n", prefix, kind, transform.rank(),
                           commaList(transform.shape), fftwArguments(plan));

    const Axes batch = batchAxes(transform);
    std::string dimensions;
    for (const int axis : transform.axes)
        dimensions += fftwDimension(plan, axis);
    for (const int axis : batch)
        dimensions += fftwDimension(plan, axis);
    return fmt::format("/* length, stride in, stride out */\n{0}_iodim64 dims[] = {{\n{1}}};\n"
                       "{0}_plan plan = {0}_plan_guru64_dft{2}(\n    {3}, dims, {4}, dims + {3},\n    {5});\n",
                       prefix, dimensions, kind, transform.axes.size(), batch.size(), fftwArguments(plan));
}

bool fitsOneCufftPlan(const Transform& transform) {
    // A plan has one distance between transforms, so the batch's axes must be neighbours.
    if (const Axes batch = batchAxes(transform); !batch.empty() && batch.back() - batch.front() >= std::ssize(batch))
        return false;
    return !transform.isReal() || transform.halvedAxis() == std::ranges::max(transform.axes);
}

Axes batchFirstOrder(const Transform& transform) {
    Axes order = batchAxes(transform);
    order.insert(order.end(), transform.axes.begin(), transform.axes.end());
    return order;
}

Transform withBatchFirst(const Transform& transform) {
    Transform moved = transform;
    std::ranges::transform(batchFirstOrder(transform), moved.shape.begin(),
                           [&](int axis) { return transform.shape[axis]; });
    const Axes all = allAxes(transform.rank());
    moved.axes.assign(all.end() - std::ssize(transform.axes), all.end());
    return moved;
}

std::string cufftPlanning(const CPlan& plan) {
    const Transform& transform = plan.transform;
    const std::string handle = "cufftHandle plan;\n";
    if (std::ssize(transform.axes) < transform.rank())
        return handle + cufftPlanMany(plan);
    return handle + fmt::format("cufftPlan{}d(&plan, {}, CUFFT_{}{});\n", transform.rank(), commaList(transform.shape),
                                cufftType(transform), transform.rank() == 1 ? ", 1" : "");
}

std::string cufftExecution(const CPlan& plan) {
    std::string direction;
    if (!plan.transform.isReal())
        direction = plan.transform.isInverse() ? ", CUFFT_INVERSE" : ", CUFFT_FORWARD";
    return fmt::format("cufftExec{}(plan, {}, {}{});\n", cufftType(plan.transform), plan.in, plan.out, direction);
}

} // namespace ffti::libraries
