#include "core/teaching/waves.h"

#include "core/experiment/input.h"
#include "core/signals/generate.h"

namespace ffti {

std::vector<Complex> waveBehind(const Signal& signal, const Transform& transform, Index factor) {
    const auto* spec = std::get_if<SignalSpec>(&signal.source);
    if (spec == nullptr || transform.rank() != 1 || transform.isInverse())
        return {};
    const Index first = signal.segment ? signal.segment->first.front() : 0;
    std::vector<double> places(transform.shape.front() / signal.padding * factor);
    for (Index i = 0; i < std::ssize(places); ++i)
        places[i] = static_cast<double>(first * factor + i) / static_cast<double>(factor);
    std::vector<Complex> wave = continuousWave(*spec, beforePadding(signal, transform).shape.front(), places);
    for (Index i = 0; i < std::ssize(wave); ++i)
        wave[i] *= windowWeight(signal.window, i, std::ssize(wave));
    return wave;
}

std::vector<Complex> slowestWaveThrough(const Array& samples, Index factor) {
    const Index length = samples.size();
    Engine& fftw = engine(engines::fftw);
    Transform transform = Transform::of(Kind::C2C, {length});
    transform.norm = Norm::Forward;
    const Array spectrum = fftw.run(transform, samples.reshaped({length})).values;

    ArrayBuilder<Complex> wide({length * factor}, 0);
    for (Index k = -(length / 2); k <= length / 2; ++k) {
        // The Nyquist bin stands for a frequency of either sign.
        const double share = 2 * std::abs(k) == length ? 0.5 : 1;
        wide[wrapped(k, wide.size())] += share * spectrum.at(wrapped(k, length));
    }
    transform.shape = wide.shape();
    const Array wave = fftw.run(transform.inverted(), wide.finish()).values;
    return {wave.values<Complex>().begin(), wave.values<Complex>().end()};
}

} // namespace ffti
