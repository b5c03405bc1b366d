#pragma once

#include "core/array/array.h"

namespace ffti {

enum class Window { None, Hann, Hamming, Blackman, Bartlett };
constexpr auto namesOf(Window) {
    using enum Window;
    return std::to_array<Named<Window>>(
        {{None, "none"}, {Hann, "hann"}, {Hamming, "hamming"}, {Blackman, "blackman"}, {Bartlett, "bartlett"}});
}

/// The weight of sample n. `period` is the length for the periodic form, and one less for the symmetric form.
double windowWeight(Window window, Index n, Index period);

/// Multiplies by the periodic window along each of the axes.
Array windowed(const Array& signal, Window window, const Axes& axes);

} // namespace ffti
