#include "core/experiment/call_presets.h"

#include <algorithm>

namespace ffti {
namespace {

std::vector<CallPreset> listPresets() {
    using enum CallPreset::AxisRule;
    using enum Kind;
    using enum Direction;
    std::vector<CallPreset> presets;
    const auto add = [&](Library library, const std::string& call, Kind kind, Direction direction, Norm norm,
                         CallPreset::AxisRule rule, std::optional<Precision> precision = {}) {
        presets.push_back({nameOf(library) + "." + call, library, kind, direction, norm, rule, precision});
    };
    using Variant = std::pair<std::string, CallPreset::AxisRule>;
    for (const auto& [suffix, rule] : {Variant{"", Last}, {"2", LastTwo}, {"n", All}}) {
        add(Library::Numpy, "fft" + suffix, C2C, Forward, Norm::Backward, rule);
        add(Library::Numpy, "ifft" + suffix, C2C, Inverse, Norm::Backward, rule);
        add(Library::Numpy, "rfft" + suffix, R2C, Forward, Norm::Backward, rule);
        add(Library::Numpy, "irfft" + suffix, C2R, Forward, Norm::Backward, rule);
    }
    for (const auto& [suffix, rule] : {Variant{"", FirstLongerThanOne}, {"2", FirstTwo}, {"n", All}}) {
        add(Library::Matlab, "fft" + suffix, C2C, Forward, Norm::Backward, rule);
        add(Library::Matlab, "ifft" + suffix, C2C, Inverse, Norm::Backward, rule);
    }
    add(Library::Julia, "fft", C2C, Forward, Norm::Backward, All);
    add(Library::Julia, "ifft", C2C, Inverse, Norm::Backward, All);
    add(Library::Julia, "bfft", C2C, Inverse, Norm::None, All);
    add(Library::Julia, "rfft", R2C, Forward, Norm::Backward, AllFirstHalved);
    add(Library::Julia, "irfft", C2R, Forward, Norm::Backward, AllFirstHalved);
    add(Library::Julia, "brfft", C2R, Forward, Norm::None, AllFirstHalved);
    add(Library::Fftw, "forward", C2C, Forward, Norm::None, All);
    add(Library::Fftw, "backward", C2C, Inverse, Norm::None, All);
    add(Library::Fftw, "r2c", R2C, Forward, Norm::None, All);
    add(Library::Fftw, "c2r", C2R, Forward, Norm::None, All);
    add(Library::Cufft, "c2c", C2C, Forward, Norm::None, All, Precision::Single);
    add(Library::Cufft, "r2c", R2C, Forward, Norm::None, All, Precision::Single);
    add(Library::Cufft, "c2r", C2R, Forward, Norm::None, All, Precision::Single);
    add(Library::Cufft, "z2z", C2C, Forward, Norm::None, All, Precision::Double);
    add(Library::Cufft, "d2z", R2C, Forward, Norm::None, All, Precision::Double);
    add(Library::Cufft, "z2d", C2R, Forward, Norm::None, All, Precision::Double);
    return presets;
}

} // namespace

Axes CallPreset::axesFor(const Shape& shape) const {
    Axes axes = allAxes(rankOf(shape));
    const int two = std::min(2, rankOf(shape));
    switch (axisRule) {
    case AxisRule::AllFirstHalved:
        return {axes.rbegin(), axes.rend()};
    case AxisRule::Last:
        return {axes.back()};
    case AxisRule::LastTwo:
        return {axes.end() - two, axes.end()};
    case AxisRule::FirstTwo:
        return {axes.begin(), axes.begin() + two};
    case AxisRule::FirstLongerThanOne: {
        const auto longer = std::ranges::find_if(axes, [&](int axis) { return shape[axis] > 1; });
        return {longer == axes.end() ? 0 : *longer};
    }
    case AxisRule::All:
        break;
    }
    return axes;
}

const std::vector<CallPreset>& callPresets() {
    static const std::vector<CallPreset> presets = listPresets();
    return presets;
}

const CallPreset& findCallPreset(std::string_view name) {
    std::string typed(name);
    std::ranges::transform(typed, typed.begin(), [](unsigned char letter) { return std::tolower(letter); });
    std::string library = typed.substr(0, typed.find('.'));
    if (library == "octave")
        library = "matlab";
    for (const char* alike : {"np", "scipy", "torch", "cupy", "jax", "jnp"})
        if (library == alike)
            library = "numpy";
    // Skipping the middle lets "np.fft.rfft2" be typed as it stands in a program.
    const std::string wanted = library + "." + typed.substr(typed.rfind('.') + 1);
    std::string offered;
    for (const CallPreset& preset : callPresets()) {
        if (preset.name == wanted)
            return preset;
        if (preset.name.starts_with(library + "."))
            offered += (offered.empty() ? "" : ", ") + preset.name;
    }
    throw Error("unknown call '{}': choose {}", name,
                offered.empty() ? "LIBRARY.CALL, such as numpy.rfftn, from " + allNames<Library>()
                                : "one of " + offered);
}

} // namespace ffti
