#include "core/libraries/code/numpy_code.h"
#include "core/libraries/code/syntax.h"

namespace ffti::libraries::scipy_fftpack {
namespace {

LibraryCall call(const Transform& transform) {
    if (transform.isReal())
        return {.code = numpyCall(transform).code,
                .note = "That call is NumPy's, since scipy.fftpack's real transforms pack their bins into reals."};
    return {.code = fmt::format("y = scipy.fftpack.{}fftn(x, axes={}){}\n", transform.isInverse() ? "i" : "",
                                oneOrTuple(transform.axes), scaleCorrection(transform, Norm::Backward, "np.sqrt"))};
}

} // namespace

FftLibrary library() {
    using enum Direction;
    return {.id = "scipy.fftpack",
            .title = "scipy.fftpack",
            .aliases = {"fftpack"},
            .calls = {{"fft", Kind::C2C, Forward, Norm::Backward, AxisRule::Last},
                      {"ifft", Kind::C2C, Inverse, Norm::Backward, AxisRule::Last},
                      {"fft2", Kind::C2C, Forward, Norm::Backward, AxisRule::LastTwo},
                      {"ifft2", Kind::C2C, Inverse, Norm::Backward, AxisRule::LastTwo},
                      {"fftn", Kind::C2C, Forward, Norm::Backward, AxisRule::All},
                      {"ifftn", Kind::C2C, Inverse, Norm::Backward, AxisRule::All},
                      {"rfft", Kind::R2C, Forward, Norm::Backward, AxisRule::Last, Layout::Pack},
                      {"irfft", Kind::C2R, Inverse, Norm::Backward, AxisRule::Last, Layout::Pack}},
            .comment = "#",
            .call = call,
            .repair = numpyRepair,
            .convert = numpyStep,
            .hints = {{"axes", "fft and rfft transform the last axis only, fft2 the last two, and fftn all."},
                      {"packed", "scipy.fftpack.rfft packs its result, and np.fft.rfft and scipy.fft.rfft don't."},
                      {"scale", "scipy.fftpack divides only its inverse transforms by N."}}};
}

} // namespace ffti::libraries::scipy_fftpack
