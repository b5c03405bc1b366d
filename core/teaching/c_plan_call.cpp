#include "core/teaching/c_plan_call.h"

#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/syntax.h"

#include <fmt/ranges.h>

namespace ffti {
namespace {

using namespace libraries;

std::string heading(const CPlan& plan) {
    const Transform& transform = plan.transform;
    std::string text = fmt::format("/* {} -> {}, row-major */\n", formatShape(transform.inputShape()),
                                   formatShape(transform.outputShape()));
    if (plan.inPlace && transform.isReal())
        text += fmt::format("/* In place: real rows are {} apart. */\n", 2 * halfLength(transform.shape.back()));
    else if (!plan.inPlace && transform.placement == Placement::InPlace)
        text += "/* Out of place, as padding needs the\n   halved axis to be the last. */\n";
    return text;
}

std::string fillNote(const CPlan& plan) {
    if (plan.transform.kind == Kind::C2R && !plan.inPlace)
        return "/* Fill in here. C2R destroys it. */\n";
    return "/* Fill in here. */\n";
}

/// Declares `in` and `out`. `allocation` is a format of a type, a name and a size.
std::string buffers(const CPlan& plan, const std::string& real, const std::string& complex,
                    const std::string& allocation) {
    const auto allocated = [&](const std::string& type, const std::string& name, const Shape& shape) {
        const std::string size = fmt::format("sizeof({}) * {}", type, fmt::join(shape, " * "));
        return fmt::format(fmt::runtime(allocation), type, name, size);
    };
    const std::string& inType = plan.transform.kind == Kind::R2C ? real : complex;
    const std::string& outType = plan.transform.kind == Kind::C2R ? real : complex;
    const std::string input = heading(plan) + allocated(inType, plan.in, plan.inShape);
    if (plan.inPlace)
        return input + fmt::format("{0} *out = ({0} *)in;\n", outType);
    return input + allocated(outType, plan.out, plan.outShape);
}

} // namespace

std::string fftwPlanCall(const Transform& transform) {
    const CPlan plan(transform, "in", "out");
    const std::string prefix = fftwPrefix(transform.precision);

    std::string code = "#include <fftw3.h>\n\n";
    code += buffers(plan, cRealType(transform.precision), prefix + "_complex",
                    "{0} *{1} = ({0} *)" + prefix + "_malloc(\n    {2});\n");
    code += fftwPlanning(plan) + fillNote(plan) + prefix + "_execute(plan);\n" + cScaleLoop(plan);
    code += fmt::format("/* Use out here. */\n{0}_destroy_plan(plan);\n{0}_free(in);\n", prefix);
    return plan.inPlace ? code : code + prefix + "_free(out);\n";
}

std::string cufftPlanCall(const Transform& transform) {
    const bool fits = fitsOneCufftPlan(transform);
    const CPlan plan(fits ? transform : withBatchFirst(transform), "in", "out");
    const std::string prefix = byPrecision(transform.precision, "cufft", "cufftDouble");

    std::string code = "#include <cuda_runtime.h>\n#include <cufft.h>\n\n";
    if (!fits)
        code += fmt::format("/* One plan can't take these axes: first\n   transpose to the axis order ({}). */\n",
                            commaList(batchFirstOrder(transform)));
    code += buffers(plan, prefix + "Real", prefix + "Complex", "{0} *{1};\ncudaMalloc((void **)&{1},\n    {2});\n");
    code += cufftPlanning(plan) + fillNote(plan) + cufftExecution(plan) + "cudaDeviceSynchronize();\n";
    if (transform.scale() != 1)
        code += fmt::format("/* cuFFT doesn't scale: multiply out\n   by {}. */\n", cNumber(transform.scale()));
    code += "/* Use out here. */\ncufftDestroy(plan);\ncudaFree(in);\n";
    return plan.inPlace ? code : code + "cudaFree(out);\n";
}

} // namespace ffti
