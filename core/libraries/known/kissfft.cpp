#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/row_calls.h"
#include "core/libraries/code/syntax.h"

namespace ffti::libraries::kissfft {
namespace {

/// The transform is over all its axes, in order.
LibraryCall wholeCall(const Transform& transform) {
    if (transform.isReal() && transform.shape.back() % 2 != 0)
        return {.note = "KissFFT's real transforms need an even length, so use a complex one, on all the bins."};

    const bool oneAxis = transform.rank() == 1;
    const std::string family = fmt::format("kiss_fft{}{}", oneAxis ? "" : "nd", transform.isReal() ? "r" : "");
    std::string code;
    std::string sizes = commaList(transform.shape);
    if (!oneAxis) {
        code = fmt::format("int dims[] = {{{}}};\n", sizes);
        sizes = fmt::format("dims, {}", transform.rank());
    }
    code += fmt::format("{0}_cfg cfg = {0}_alloc({1}, {2:d}, NULL, NULL);\n", family, sizes, transform.isInverse());
    code += fmt::format("{}{}(cfg, x, y);\n", family, transform.kind == Kind::C2R ? "i" : "");
    return {.code = code + cScaleLoop("((kiss_fft_scalar *)y)", realsInResult(transform), transform.scale())};
}

LibraryCall call(const Transform& transform) {
    const Axes all = allAxes(transform.rank());
    const bool halvesLast = !transform.isReal() || transform.halvedAxis() == all.back();
    if (transform.axes.size() == all.size() && halvesLast)
        return wholeCall(transform);
    return rowByRow(transform, "KissFFT", wholeCall);
}

/// kiss_fft_scalar is float unless the build says otherwise.
CallPreset preset(const std::string& name, Kind kind, AxisRule axisRule) {
    return {
        .name = name, .kind = kind, .axisRule = axisRule, .precision = Precision::Single, .aliases = {"kiss_" + name}};
}

} // namespace

FftLibrary library() {
    constexpr AxisRule row = AxisRule::LastLongerThanOne;
    const std::string scalar = "kiss_fft_scalar is float unless the library and its user are both built with another.";
    return {.id = "kissfft",
            .title = "KissFFT",
            .aliases = {"kiss", "kiss_fft"},
            .calls = {preset("fft", Kind::C2C, row), preset("fftr", Kind::R2C, row), preset("fftri", Kind::C2R, row),
                      preset("fftnd", Kind::C2C, AxisRule::All), preset("fftndr", Kind::R2C, AxisRule::All),
                      preset("fftndri", Kind::C2R, AxisRule::All)},
            .call = call,
            .hints = {{"complex-layout", "kiss_fft_cpx is interleaved: z.r is the real part, and z.i the imaginary."},
                      {"element-type", scalar},
                      {"half-spectrum", "kiss_fftr writes N/2 + 1 bins."},
                      {"precision", scalar},
                      {"scale", "In floating point, KissFFT scales in neither direction."},
                      {"sign", "The direction is fixed when the configuration is allocated."}}};
}

} // namespace ffti::libraries::kissfft
