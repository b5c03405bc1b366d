#pragma once

#include "core/support/names.h"

namespace ffti {

/// Whose terms a fix, a plan call or a literal is written in.
enum class Library { Cufft, Fftw, Numpy, Matlab, Julia };
constexpr auto namesOf(Library) {
    using enum Library;
    return std::to_array<Named<Library>>(
        {{Cufft, "cufft"}, {Fftw, "fftw"}, {Numpy, "numpy"}, {Matlab, "matlab"}, {Julia, "julia"}});
}

constexpr std::string_view titleOf(Library library) {
    constexpr std::array titles{"cuFFT", "FFTW", "NumPy", "MATLAB", "Julia"};
    return titles[static_cast<std::size_t>(library)];
}

} // namespace ffti
