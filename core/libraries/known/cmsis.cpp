#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/row_calls.h"
#include "core/libraries/code/syntax.h"

#include <bit>

namespace ffti::libraries::cmsis {
namespace {

constexpr Index shortestComplex = 16;
constexpr Index shortestReal = 32;
constexpr Index longest = 4096;

LibraryCall rowCall(const Transform& transform) {
    const Index n = transform.length();
    const Index shortest = transform.isReal() ? shortestReal : shortestComplex;
    if (n < shortest || n > longest || !std::has_single_bit(static_cast<std::size_t>(n)))
        return {.note = fmt::format("CMSIS-DSP takes only powers of two from {} to {}, so a length of {} needs another "
                                    "library.",
                                    shortest, longest, n)};

    const char* type = byPrecision(transform.precision, "f32", "f64");
    const std::string setup = fmt::format("arm_{0}_instance_{1} fft;\narm_{0}_init_{1}(&fft, {2});\n",
                                          transform.isReal() ? "rfft_fast" : "cfft", type, n);
    const std::string scaling = cScaleLoop("y", realsInResult(transform), scaleRatio(transform, Norm::Backward));
    const std::string arrays = "Here x and y are arrays of reals, two to a complex value";

    if (transform.kind == Kind::R2C)
        return {.code = setup + fmt::format("arm_rfft_fast_{}(&fft, x, y, 0);\ny[{}] = y[1];\ny[1] = y[{}] = 0;\n{}",
                                            type, n, n + 1, scaling),
                .note = fmt::format("{}; x is overwritten, and y takes {}, as the last bin is moved out of y[1].",
                                    arrays, n + 2)};
    if (transform.kind == Kind::C2R)
        return {.code = setup + fmt::format("x[1] = x[{}];\narm_rfft_fast_{}(&fft, x, y, 1);\n{}", n, type, scaling),
                .note = arrays + ", and the last bin is moved to x[1], where CMSIS-DSP takes it."};
    return {.code = setup + fmt::format("arm_copy_{0}(x, y, {1});\narm_cfft_{0}(&fft, y, {2:d}, 1);\n{3}", type, 2 * n,
                                        transform.isInverse(), scaling),
            .note = arrays + "."};
}

/// Adds the call in both precisions. Its bare name stands for the usual one.
void addCall(std::vector<CallPreset>& calls, const std::string& name, Kind kind, Layout layout) {
    CallPreset call{name + "_f32", kind, Direction::Forward, Norm::Backward, AxisRule::LastLongerThanOne, layout};
    call.precision = Precision::Single;
    call.aliases = {name, "arm_" + name, "arm_" + call.name};
    calls.push_back(call);

    call.name = name + "_f64";
    call.precision = Precision::Double;
    call.aliases = {"arm_" + call.name};
    calls.push_back(call);
}

std::vector<CallPreset> calls() {
    std::vector<CallPreset> presets;
    addCall(presets, "cfft", Kind::C2C, Layout::Natural);
    addCall(presets, "rfft_fast", Kind::R2C, Layout::Perm);
    // The inverse is the same function with a flag, so it has no name of its own in the library.
    addCall(presets, "rifft_fast", Kind::C2R, Layout::Perm);
    return presets;
}

} // namespace

FftLibrary library() {
    return {.id = "cmsis",
            .title = "CMSIS-DSP",
            .aliases = {"cmsisdsp", "cmsis-dsp"},
            .calls = calls(),
            .call = [](const Transform& transform) { return rowByRow(transform, "CMSIS-DSP", rowCall); },
            .hints = {{"bit-reversal", "arm_cfft puts its bins in order only if its last argument is 1."},
                      {"input-differs", "arm_rfft_fast overwrites its input."},
                      {"packed", "arm_rfft_fast keeps the last bin in the imaginary part of the first."},
                      {"scale", "In floating point, CMSIS-DSP divides only the inverse by N."}}};
}

} // namespace ffti::libraries::cmsis
