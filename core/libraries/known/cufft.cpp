#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/syntax.h"
#include "core/libraries/fft_library.h"

namespace ffti::libraries::cufft {
namespace {

LibraryCall onePlan(const Transform& transform) {
    const CPlan plan(transform, "x", "y");
    std::string scaling;
    if (transform.scale() != 1)
        scaling = fmt::format("Then multiply y by {}, which cuFFT leaves to you.", cNumber(transform.scale()));
    return {.code = cufftPlanning(plan) + cufftExecution(plan), .note = sentences({scaling, plan.placementNote()})};
}

LibraryCall call(const Transform& transform) {
    if (fitsOneCufftPlan(transform))
        return onePlan(transform);
    const LibraryCall moved = onePlan(withBatchFirst(transform));
    const std::string detour = fmt::format(
        "One cuFFT plan can't take these axes, so transpose the input to the axis order ({}) as x, run {}, and "
        "transpose y back.",
        commaList(batchFirstOrder(transform)), quotedCode(moved.code));
    return {.note = sentences({detour, moved.note})};
}

CallPreset preset(const std::string& name, Kind kind, Precision precision) {
    return {.name = name, .kind = kind, .precision = precision};
}

} // namespace

FftLibrary library() {
    const std::string rowMajor = "cuFFT is row-major: its last size is the one that varies fastest.";
    const std::string types = "Floats go with C2C, R2C and C2R, and doubles with Z2Z, D2Z and Z2D.";
    return {.id = "cufft",
            .title = "cuFFT",
            .calls = {preset("c2c", Kind::C2C, Precision::Single), preset("r2c", Kind::R2C, Precision::Single),
                      preset("c2r", Kind::C2R, Precision::Single), preset("z2z", Kind::C2C, Precision::Double),
                      preset("d2z", Kind::R2C, Precision::Double), preset("z2d", Kind::C2R, Precision::Double)},
            .call = call,
            .hints = {{"batch", "cufftPlanMany ignores its strides and distances if inembed or onembed is null."},
                      {"complex-layout", "cufftComplex is interleaved: z.x is the real part, and z.y the imaginary."},
                      {"element-type", types},
                      {"half-spectrum", "cuFFT's real transforms halve the last of their sizes only."},
                      {"input-differs", "cudaMemcpy counts bytes, and C2R and in-place plans overwrite their input."},
                      {"length", "A plan takes the logical length, not the number of bins, and any length works."},
                      {"non-hermitian", "Without the repair cuFFT's result is undefined, though many sizes hide that."},
                      {"order", rowMajor},
                      {"packed", "cuFFT reads and writes only complex bins."},
                      {"pitch", "cuFFT pads real rows only in place, and cufftPlanMany takes any other pitch."},
                      {"precision", types},
                      {"scale", "cuFFT scales in neither direction."},
                      {"shape", rowMajor},
                      {"unwritten", "cudaMemcpy counts bytes, and a cufftExec call that fails says so only in its "
                                    "return value."}}};
}

} // namespace ffti::libraries::cufft
