#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/row_calls.h"
#include "core/libraries/code/syntax.h"

#include <bit>

namespace ffti::libraries::vdsp {
namespace {

/// What a forward real transform multiplies the plain sums by.
constexpr double realForwardScale = 2;

std::string splitScaleLoops(Index count, double factor) {
    return cScaleLoop("y.realp", count, factor) + cScaleLoop("y.imagp", count, factor);
}

LibraryCall rowCall(const Transform& transform) {
    const Index n = transform.length();
    if (n < 2 || !std::has_single_bit(static_cast<std::size_t>(n)))
        return {.note = "vDSP's radix-2 FFTs take only powers of two, and its DFT functions only some other lengths."};

    const bool single = transform.precision == Precision::Single;
    const char* suffix = single ? "" : "D";
    const char* types = single ? "DSP" : "DSPDouble";
    const int log2n = std::countr_zero(static_cast<std::size_t>(n));
    const std::string setup =
        fmt::format("FFTSetup{0} setup = vDSP_create_fftsetup{0}({1}, kFFTRadix2);\n", suffix, log2n);
    const std::string ending =
        fmt::format("{}, kFFTDirection_{}", log2n, transform.isInverse() ? "Inverse" : "Forward");

    if (transform.kind == Kind::R2C)
        return {.code = setup +
                        fmt::format("vDSP_ctoz{0}(({1}Complex *)x, 2, &y, 1, {2});\n"
                                    "vDSP_fft_zrip{0}(setup, &y, 1, {3});\n"
                                    "y.realp[{2}] = y.imagp[0];\ny.imagp[0] = y.imagp[{2}] = 0;\n",
                                    suffix, types, n / 2, ending) +
                        splitScaleLoops(halfLength(n), transform.scale() / realForwardScale),
                .note = fmt::format("Here y is a {}SplitComplex of {} bins, as the last is moved out of imagp[0].",
                                    types, halfLength(n))};
    if (transform.kind == Kind::C2R)
        return {.code = setup +
                        fmt::format("x.imagp[0] = x.realp[{2}];\nvDSP_fft_zrip{0}(setup, &x, 1, {3});\n"
                                    "vDSP_ztoc{0}(&x, 1, ({1}Complex *)y, 2, {2});\n",
                                    suffix, types, n / 2, ending) +
                        cScaleLoop("y", n, transform.scale()),
                .note =
                    fmt::format("Here x is a {}SplitComplex of {} bins, and is overwritten.", types, halfLength(n))};
    return {.code = setup + fmt::format("vDSP_fft_zop{}(setup, &x, 1, &y, 1, {});\n", suffix, ending) +
                    splitScaleLoops(n, transform.scale()),
            .note = fmt::format("Here x and y are each a {}SplitComplex.", types)};
}

/// Adds the call in both precisions. `names` start with the one that is listed.
void addCall(std::vector<CallPreset>& calls, const std::vector<std::string>& names, Kind kind, AxisRule axisRule) {
    for (const Precision precision : {Precision::Single, Precision::Double}) {
        const std::string suffix = byPrecision(precision, "", "d");
        CallPreset call{.name = names.front() + suffix, .kind = kind, .axisRule = axisRule, .precision = precision};
        call.layout = kind == Kind::C2C ? Layout::Split : Layout::Perm;
        call.packedScale = realForwardScale;
        for (const std::string& name : names) {
            const std::string alias = name + suffix;
            call.aliases.insert(call.aliases.end(), {alias, "vdsp_" + alias});
        }
        calls.push_back(call);
    }
}

std::vector<CallPreset> calls() {
    std::vector<CallPreset> presets;
    addCall(presets, {"fft_zip", "fft_zop"}, Kind::C2C, AxisRule::LastLongerThanOne);
    addCall(presets, {"fft2d_zip", "fft2d_zop"}, Kind::C2C, AxisRule::LastTwo);
    addCall(presets, {"fft_zrip", "fft_zrop"}, Kind::R2C, AxisRule::LastLongerThanOne);
    // The inverse is the same function with a flag, so it has no name of its own in the library.
    addCall(presets, {"ifft_zrip", "ifft_zrop"}, Kind::C2R, AxisRule::LastLongerThanOne);
    return presets;
}

} // namespace

FftLibrary library() {
    return {
        .id = "vdsp",
        .title = "vDSP",
        .aliases = {"accelerate"},
        .calls = calls(),
        .call = [](const Transform& transform) { return rowByRow(transform, "vDSP", rowCall); },
        .hints = {{"complex-layout", "vDSP keeps the parts in two arrays, and vDSP_ctoz and vDSP_ztoc convert."},
                  {"packed", "vDSP_fft_zrip keeps the last bin in imagp[0]."},
                  {"scale", "vDSP's forward real transform gives twice the plain sums, and its others don't scale."}}};
}

} // namespace ffti::libraries::vdsp
