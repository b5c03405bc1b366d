#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/syntax.h"
#include "core/libraries/fft_library.h"

namespace ffti::libraries::fftw {
namespace {

LibraryCall call(const Transform& transform) {
    const CPlan plan(transform, "x", "y");
    return {.code = fftwPlanning(plan) + fftwPrefix(transform.precision) + "_execute(plan);\n" + cScaleLoop(plan),
            .note = plan.placementNote()};
}

} // namespace

FftLibrary library() {
    const std::string rowMajor = "FFTW is row-major: its last size is the one that varies fastest.";
    const std::string types = "Floats go with the fftwf_ functions, and doubles with the fftw_ ones.";
    return {.id = "fftw",
            .title = "FFTW",
            .calls = {{"forward", Kind::C2C, Direction::Forward},
                      {"backward", Kind::C2C, Direction::Inverse},
                      {"r2c", Kind::R2C},
                      {"c2r", Kind::C2R}},
            .call = call,
            .hints = {{"complex-layout", "fftw_complex is interleaved: z[0] is the real part, and z[1] the imaginary."},
                      {"element-type", types},
                      {"half-spectrum", "FFTW's real transforms halve the last of their sizes only."},
                      {"input-differs", "Planning with FFTW_MEASURE overwrites the input, as c2r and in-place plans do "
                                        "when they run."},
                      {"length", "A plan takes the logical length, not the number of bins, and any length works."},
                      {"non-hermitian", "FFTW gives the same result without the repair, but other libraries may not."},
                      {"order", rowMajor},
                      {"packed", "FFTW's r2c and c2r plans use complex bins, and only its r2r plans pack them."},
                      {"pitch", "FFTW pads real rows only in place, and fftw_plan_many_dft takes any other pitch."},
                      {"precision", types},
                      {"scale", "FFTW scales in neither direction."},
                      {"shape", rowMajor},
                      {"unwritten", "Planning with FFTW_MEASURE overwrites both arrays, and nothing is computed until "
                                    "fftw_execute."}}};
}

} // namespace ffti::libraries::fftw
