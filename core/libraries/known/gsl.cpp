#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/row_calls.h"
#include "core/libraries/code/syntax.h"

namespace ffti::libraries::gsl {
namespace {

std::string allocations(std::string_view table, std::string_view workspace, Index length) {
    return fmt::format("gsl_fft_{0}_wavetable *table = gsl_fft_{0}_wavetable_alloc({2});\n"
                       "gsl_fft_{1}_workspace *work = gsl_fft_{1}_workspace_alloc({2});\n",
                       table, workspace, length);
}

// The mixed-radix functions take any length. They work in place.
LibraryCall rowCall(const Transform& transform) {
    const Index n = transform.length();
    const bool dividesByN = transform.isInverse() && transform.norm == Norm::Backward;
    const char* inverse = dividesByN ? "inverse" : "backward";
    const std::string scaling = cScaleLoop("y", realsInResult(transform), dividesByN ? 1 : transform.scale());
    const std::string arrays = "Here x and y are arrays of doubles, two to a complex value";

    if (transform.kind == Kind::R2C)
        return {.code = allocations("real", "real", n) + fmt::format("gsl_fft_real_transform(x, 1, {0}, table, work);\n"
                                                                     "gsl_fft_halfcomplex_unpack(x, y, 1, {0});\n{1}",
                                                                     n, scaling),
                .note = fmt::format("{}; x is overwritten, and y needs room for {} bins, of which the result is the "
                                    "first {}.",
                                    arrays, n, halfLength(n))};
    if (transform.kind == Kind::C2R)
        return {.code = allocations("halfcomplex", "real", n) +
                        fmt::format("y[0] = x[0];\nmemcpy(y + 1, x + 2, {} * sizeof(double));\n"
                                    "gsl_fft_halfcomplex_{}(y, 1, {}, table, work);\n{}",
                                    n - 1, inverse, n, scaling),
                .note = arrays + ", and the copy packs the bins as GSL takes them."};
    return {.code = allocations("complex", "complex", n) +
                    fmt::format("memcpy(y, x, {} * sizeof(double));\ngsl_fft_complex_{}(y, 1, {}, table, work);\n{}",
                                2 * n, transform.isInverse() ? inverse : "forward", n, scaling),
            .note = arrays + "."};
}

CallPreset preset(const std::string& name, Kind kind, Direction direction, Norm norm, Layout layout,
                  std::vector<std::string> aliases = {}) {
    aliases.push_back("gsl_fft_" + name);
    return {.name = name,
            .kind = kind,
            .direction = direction,
            .norm = norm,
            .axisRule = AxisRule::LastLongerThanOne,
            .layout = layout,
            .aliases = std::move(aliases)};
}

/// The radix-2 function of the same name differs only in the lengths that it takes.
CallPreset complexPreset(const std::string& name, Direction direction, Norm norm) {
    return preset("complex_" + name, Kind::C2C, direction, norm, Layout::Natural,
                  {name, "complex_radix2_" + name, "gsl_fft_complex_radix2_" + name});
}

} // namespace

FftLibrary library() {
    using enum Direction;
    return {
        .id = "gsl",
        .title = "GSL",
        .calls = {complexPreset("forward", Forward, Norm::None), complexPreset("backward", Inverse, Norm::None),
                  complexPreset("inverse", Inverse, Norm::Backward),
                  preset("real_transform", Kind::R2C, Forward, Norm::None, Layout::Pack, {"real"}),
                  preset("halfcomplex_backward", Kind::C2R, Inverse, Norm::None, Layout::Pack),
                  preset("halfcomplex_inverse", Kind::C2R, Inverse, Norm::Backward, Layout::Pack),
                  preset("real_radix2_transform", Kind::R2C, Forward, Norm::None, Layout::Halfcomplex, {"real_radix2"}),
                  preset("halfcomplex_radix2_backward", Kind::C2R, Inverse, Norm::None, Layout::Halfcomplex),
                  preset("halfcomplex_radix2_inverse", Kind::C2R, Inverse, Norm::Backward, Layout::Halfcomplex)},
        .call = [](const Transform& transform) { return rowByRow(transform, "GSL", rowCall); },
        .hints = {{"complex-layout", "GSL's complex arrays are interleaved, with the real part first."},
                  {"packed", "GSL's radix-2 and mixed-radix real transforms pack their bins differently."},
                  {"scale", "GSL's inverse functions divide by N, and its forward and backward ones don't."}}};
}

} // namespace ffti::libraries::gsl
