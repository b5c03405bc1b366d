#include "core/teaching/c_plan_call.h"

#include <fmt/format.h>

#include <algorithm>

namespace ffti {
namespace {

/// The two buffers of a C program, and what its comments say about them.
struct Buffers {
    explicit Buffers(const Transform& planned)
        : transform(planned), inPlace(planned.placement == Placement::InPlace &&
                                      (!planned.isReal() || planned.halvedAxis() == planned.rank() - 1)),
          in(planned.inputShape()), out(planned.outputShape()) {
        if (inPlace && planned.isReal())
            (planned.kind == Kind::R2C ? in : out).back() = 2 * halfLength(planned.shape.back());
    }

    std::string heading() const {
        std::string text = fmt::format("/* {} -> {}, row-major */\n", formatShape(transform.inputShape()),
                                       formatShape(transform.outputShape()));
        if (inPlace && transform.isReal())
            text += fmt::format("/* In place: real rows are {} apart. */\n", 2 * halfLength(transform.shape.back()));
        else if (!inPlace && transform.placement == Placement::InPlace)
            text += "/* Out of place, as padding needs the\n   halved axis to be the last. */\n";
        return text;
    }

    std::string fillNote() const {
        return transform.kind == Kind::C2R && !inPlace ? "/* Fill in here. C2R destroys it. */\n"
                                                       : "/* Fill in here. */\n";
    }

    Transform transform;
    bool inPlace;
    Shape in;
    Shape out;
};

std::string sizeOf(const std::string& type, const Shape& shape) {
    return fmt::format("sizeof({}) * {}", type, fmt::join(shape, " * "));
}

std::string scaleText(const Transform& transform) {
    return transform.norm == Norm::Ortho ? fmt::format("{:#.17g}", transform.scale())
                                         : fmt::format("1.0 / {}", transform.length());
}

std::string fftwPlan(const Buffers& buffers, const std::string& prefix) {
    const Transform& transform = buffers.transform;
    const std::string kind = transform.isReal() ? "_" + nameOf(transform.kind) : "";
    const std::string sign = transform.isReal() ? "" : transform.isInverse() ? "FFTW_BACKWARD, " : "FFTW_FORWARD, ";
    if (transform.axes == allAxes(transform.rank()))
        return fmt::format("{0}_plan plan = {0}_plan_dft{1}_{2}d(\n    {3}, in, out, {4}FFTW_ESTIMATE);\n", prefix,
                           kind, transform.rank(), fmt::join(transform.shape, ", "), sign);

    Axes axes = transform.axes;
    std::ranges::copy_if(allAxes(transform.rank()), std::back_inserter(axes),
                         [&](int axis) { return !transform.transforms(axis); });
    std::string dims;
    for (const int axis : axes)
        dims += fmt::format("\n    {{{}, {}, {}}}, /* axis {}{} */", transform.shape[axis], stridesOf(buffers.in)[axis],
                            stridesOf(buffers.out)[axis], axis, transform.transforms(axis) ? "" : ", batch");
    return fmt::format("/* length, stride in, stride out */\n{0}_iodim64 dims[] = {{{1}\n}};\n"
                       "{0}_plan plan = {0}_plan_guru64_dft{2}(\n    {3}, dims, {4}, dims + {3},\n"
                       "    in, out, {5}FFTW_ESTIMATE);\n",
                       prefix, dims, kind, transform.axes.size(), axes.size() - transform.axes.size(), sign);
}

/// One plan takes its axes in memory order, and a batch with a single stride.
bool fitsOneCufftPlan(const Transform& transform) {
    const bool middleAlone = transform.rank() == 3 && transform.axes == Axes{1};
    return !middleAlone && (!transform.isReal() || transform.halvedAxis() == std::ranges::max(transform.axes));
}

std::string cufftPlan(const Buffers& buffers, const std::string& type) {
    const Transform& transform = buffers.transform;
    Axes axes = transform.axes;
    std::ranges::sort(axes);
    if (std::ssize(axes) == transform.rank())
        return fmt::format("cufftPlan{}d(&plan, {}, {}{});\n", axes.size(), fmt::join(transform.shape, ", "), type,
                           axes.size() == 1 ? ", 1" : "");

    int batchAxis = transform.rank() - 1;
    while (transform.transforms(batchAxis))
        --batchAxis;
    Shape lengths;
    std::ranges::transform(axes, std::back_inserter(lengths), [&](int axis) { return transform.shape[axis]; });
    std::string embeds;
    std::string steps;
    for (const auto& [name, shape] : {std::pair("in", buffers.in), std::pair("on", buffers.out)}) {
        const Shape strides = stridesOf(shape);
        Shape embed{shape[axes.front()]};
        for (std::size_t i = 1; i < axes.size(); ++i)
            embed.push_back(strides[axes[i - 1]] / strides[axes[i]]);
        embeds += fmt::format("int {}embed[] = {{{}}};\n", name, fmt::join(embed, ", "));
        steps += fmt::format("    {}embed, {}, {}, /* stride, distance */\n", name, strides[axes.back()],
                             strides[batchAxis]);
    }
    return fmt::format("int n[] = {{{}}};\n{}cufftPlanMany(&plan, {}, n,\n{}    {}, {});\n", fmt::join(lengths, ", "),
                       embeds, axes.size(), steps, type, elementCount(transform.shape) / transform.length());
}

/// The same transform, on data with the batch axes moved to the front.
std::pair<Transform, std::string> transposedForCufft(const Transform& transform) {
    Axes order = allAxes(transform.rank());
    std::erase_if(order, [&](int axis) { return transform.transforms(axis); });
    Transform moved = transform;
    for (int& axis : moved.axes) {
        order.push_back(axis);
        axis = static_cast<int>(order.size()) - 1;
    }
    std::ranges::transform(order, moved.shape.begin(), [&](int axis) { return transform.shape[axis]; });
    return {moved, fmt::format("/* One plan can't take these axes: first\n   transpose to the axis order ({}). */\n",
                               fmt::join(order, ", "))};
}

} // namespace

std::string fftwPlanCall(const Transform& transform) {
    const Buffers buffers(transform);
    const bool single = transform.precision == Precision::Single;
    const std::string prefix = single ? "fftwf" : "fftw";
    const std::string real = single ? "float" : "double";
    const std::string inType = transform.kind == Kind::R2C ? real : prefix + "_complex";
    const std::string outType = transform.kind == Kind::C2R ? real : prefix + "_complex";
    const auto allocation = [&](const std::string& type, const char* name, const Shape& shape) {
        return fmt::format("{0} *{1} = ({0} *){2}_malloc(\n    {3});\n", type, name, prefix, sizeOf(type, shape));
    };

    std::string code = "#include <fftw3.h>\n\n" + buffers.heading() + allocation(inType, "in", buffers.in);
    code += buffers.inPlace ? fmt::format("{0} *out = ({0} *)in;\n", outType) : allocation(outType, "out", buffers.out);
    code += fftwPlan(buffers, prefix) + buffers.fillNote() + prefix + "_execute(plan);\n";
    if (transform.scale() != 1)
        code +=
            fmt::format("for (size_t i = 0; i < {}; i++)\n    (({} *)out)[i] *= {};\n",
                        elementCount(buffers.out) * (transform.kind == Kind::C2R ? 1 : 2), real, scaleText(transform));
    code += fmt::format("/* Use out here. */\n{0}_destroy_plan(plan);\n{0}_free(in);\n", prefix);
    return buffers.inPlace ? code : code + prefix + "_free(out);\n";
}

std::string cufftPlanCall(const Transform& transform) {
    const auto [planned, note] =
        fitsOneCufftPlan(transform) ? std::pair(transform, std::string()) : transposedForCufft(transform);
    const Buffers buffers(planned);
    const bool single = transform.precision == Precision::Single;
    const auto typeOf = [&](bool real) {
        return fmt::format("cufft{}{}", single ? "" : "Double", real ? "Real" : "Complex");
    };
    const auto letterOf = [&](bool real) { return real ? (single ? 'R' : 'D') : (single ? 'C' : 'Z'); };
    const std::string inType = typeOf(transform.kind == Kind::R2C);
    const std::string outType = typeOf(transform.kind == Kind::C2R);
    const std::string type{letterOf(transform.kind == Kind::R2C), '2', letterOf(transform.kind == Kind::C2R)};
    const auto allocation = [](const std::string& element, const char* name, const Shape& shape) {
        return fmt::format("{0} *{1};\ncudaMalloc((void **)&{1},\n    {2});\n", element, name, sizeOf(element, shape));
    };

    std::string code = "#include <cuda_runtime.h>\n#include <cufft.h>\n\n" + note + buffers.heading() +
                       allocation(inType, "in", buffers.in);
    code += buffers.inPlace ? fmt::format("{0} *out = ({0} *)in;\n", outType) : allocation(outType, "out", buffers.out);
    code += "cufftHandle plan;\n" + cufftPlan(buffers, "CUFFT_" + type) + buffers.fillNote();
    code += fmt::format("cufftExec{}(plan, in, out{});\ncudaDeviceSynchronize();\n", type,
                        transform.isReal()      ? ""
                        : transform.isInverse() ? ", CUFFT_INVERSE"
                                                : ", CUFFT_FORWARD");
    if (transform.scale() != 1)
        code += fmt::format("/* cuFFT doesn't scale: multiply out\n   by {}. */\n", scaleText(transform));
    code += "/* Use out here. */\ncufftDestroy(plan);\ncudaFree(in);\n";
    return buffers.inPlace ? code : code + "cudaFree(out);\n";
}

} // namespace ffti
