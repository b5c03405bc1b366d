#include "core/signals/window.h"

#include "core/signals/phasor.h"

#include <cmath>

namespace ffti {

double windowWeight(Window window, Index n, Index period) {
    if (period < 2)
        return 1;
    const auto harmonic = [&](double k) { return phasor(k, n, period).real(); };
    switch (window) {
    case Window::Hann:
        return 0.5 - 0.5 * harmonic(1);
    case Window::Hamming:
        return 0.54 - 0.46 * harmonic(1);
    case Window::Blackman:
        return 0.42 - 0.5 * harmonic(1) + 0.08 * harmonic(2);
    case Window::Bartlett:
        return 1 - std::abs(2 * static_cast<double>(n) / static_cast<double>(period) - 1);
    case Window::None:
        break;
    }
    return 1;
}

Array windowed(const Array& signal, Window window, const Axes& axes) {
    if (window == Window::None)
        return signal;
    const Shape& shape = signal.shape();
    std::vector<std::vector<double>> weights(shape.size());
    for (const int axis : axes)
        for (Index n = 0; n < shape[axis]; ++n)
            weights[axis].push_back(windowWeight(window, n, shape[axis]));
    return signal.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> result(shape);
        Position position(shape.size());
        for (Index i = 0; i < result.size(); ++i, advance(position, shape)) {
            double weight = 1;
            for (const int axis : axes)
                weight *= weights[axis][position[axis]];
            result[i] = elementCast<T>(elementCast<Complex>(values[i]) * weight);
        }
        return result.finish();
    });
}

} // namespace ffti
