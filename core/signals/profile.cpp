#include "core/signals/profile.h"

#include "core/signals/phasor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ffti {
namespace {

double defaultOf(Generator generator, std::string_view option, int axis, const Shape& shape) {
    const auto size = static_cast<double>(shape[axis]);
    if (option == "k" || option == "amp")
        return 1;
    if (option == "width")
        return std::ceil(size / 4);
    if (option == "sigma" || option == "spacing")
        return size / 16;
    if (option == "to")
        return size / 4;
    if (option == "radius")
        return static_cast<double>(std::ranges::min(squeezed(shape))) / 4;
    if (option == "at" && generator != Generator::Impulse && generator != Generator::Box)
        return std::floor(size / 2);
    return 0;
}

} // namespace

double optionValue(const SignalTerm& term, std::string_view option, int axis, const Shape& shape, double sampleRate) {
    const auto size = static_cast<double>(shape[axis]);
    if (option == "k" && term.options.contains("hz"))
        return term.value("hz", axis, 0) * size / sampleRate;
    if (option == "hz" && !term.options.contains("hz"))
        return term.value("k", axis, 1) * sampleRate / size;
    return term.value(option, axis, defaultOf(term.generator, option, axis, shape));
}

Profile::Profile(const SignalTerm& term, int axis, const Shape& shape, double sampleRate)
    : generator_(term.generator), length_(shape[axis]) {
    const auto option = [&](std::string_view name) { return optionValue(term, name, axis, shape, sampleRate); };
    cycles_ = option("k");
    if (!(std::abs(cycles_) <= 1e15))
        throw Error("the signal's frequency is too high for the sample rate {}", sampleRate);
    // The whole wave is shifted once, along the last axis.
    phase_ = axis + 1 == rankOf(shape) ? option("phase") / (2 * std::numbers::pi) : 0;
    centre_ = option("at");
    sweep_ = {option("from"), option("to")};
    if (generator_ == Generator::Basis)
        generator_ = option("of") != 0 ? Generator::Sine : Generator::Cosine;
    for (const GeneratorOption& known : optionsOf(generator_))
        if (known.name == "width" || known.name == "sigma" || known.name == "spacing" || known.name == "radius")
            width_ = option(known.name);
}

Complex Profile::waveAt(Index n, double fraction) const {
    const Complex wave = phasor(cycles_, n, length_);
    const double further = phase_ + cycles_ * fraction / static_cast<double>(length_);
    return further == 0 ? wave : wave * phasorOfTurns(further);
}

Complex Profile::at(Index n, double fraction) const {
    const auto size = static_cast<double>(length_);
    const double place = static_cast<double>(n) + fraction;
    const auto widthsFromCentre = [&] { return std::remainder(place - centre_, size) / width_; };
    switch (generator_) {
    case Generator::Cosine:
        return waveAt(n, fraction).real();
    case Generator::Sine:
        return waveAt(n, fraction).imag();
    case Generator::Exponential:
        return waveAt(n, fraction);
    case Generator::Square: {
        const Complex wave = waveAt(n, fraction);
        const bool inFirstHalf = wave.imag() > 0 || (wave.imag() == 0 && wave.real() > 0);
        return inFirstHalf ? 1 : -1;
    }
    case Generator::Impulse:
        return n == wrapped(std::llround(centre_), length_) ? 1 : 0;
    case Generator::Box:
        return static_cast<double>(wrapped(n - std::llround(centre_), length_)) < width_ ? 1 : 0;
    case Generator::Gaussian:
        return std::exp(-0.5 * std::pow(widthsFromCentre(), 2));
    case Generator::Sinc: {
        const double x = widthsFromCentre();
        return x == 0 ? 1 : phasorOfTurns(std::fmod(x / 2, 1)).imag() / (std::numbers::pi * x);
    }
    case Generator::Disc:
        return std::pow(widthsFromCentre(), 2);
    case Generator::Chirp: {
        const long double time = static_cast<long double>(place) / size;
        return phasorOfTurns(time * (sweep_[0] + (sweep_[1] - sweep_[0]) * time / 2)).real();
    }
    default:
        return 1;
    }
}

} // namespace ffti
