#include "core/libraries/code/numpy_code.h"

namespace ffti::libraries::numpy {
namespace {

std::vector<CallPreset> calls() {
    using Variant = std::pair<std::string, AxisRule>;
    std::vector<CallPreset> presets;
    for (const auto& [suffix, rule] : {Variant{"", AxisRule::Last}, {"2", AxisRule::LastTwo}, {"n", AxisRule::All}}) {
        presets.push_back({"fft" + suffix, Kind::C2C, Direction::Forward, Norm::Backward, rule});
        presets.push_back({"ifft" + suffix, Kind::C2C, Direction::Inverse, Norm::Backward, rule});
        presets.push_back({"rfft" + suffix, Kind::R2C, Direction::Forward, Norm::Backward, rule});
        presets.push_back({"irfft" + suffix, Kind::C2R, Direction::Forward, Norm::Backward, rule});
    }
    return presets;
}

} // namespace

FftLibrary library() {
    return {.id = "numpy",
            .title = "NumPy",
            .aliases = {"np", "scipy", "torch", "cupy", "jax", "jnp"},
            .calls = calls(),
            .comment = "#",
            .call = numpyCall,
            .repair = numpyRepair,
            .convert = numpyStep,
            .hints = {{"axes", "np.fft.fft transforms the last axis only, fft2 the last two, and fftn all."},
                      {"complex-layout", "An array of a real dtype drops the imaginary parts that are assigned to it."},
                      {"element-type", "astype converts values, and view doesn't."},
                      {"half-spectrum", "np.fft.rfftn halves the last of its axes, and fftn gives every bin."},
                      {"length", "The arguments n and s cut or pad the input, and without them irfft assumes an even "
                                 "length."},
                      {"order", "tofile and reshape go in row-major order, whatever the array's own."},
                      {"packed", "scipy.fftpack.rfft packs its result, and np.fft.rfft and scipy.fft.rfft don't."},
                      {"precision", "scipy.fft and NumPy 2 compute in the input's precision."},
                      {"scale", "Unless norm says otherwise, NumPy divides only the inverse by N."}}};
}

} // namespace ffti::libraries::numpy
