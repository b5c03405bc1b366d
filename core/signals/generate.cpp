#include "core/signals/generate.h"

#include "core/array/half_spectrum.h"
#include "core/signals/phasor.h"
#include "core/support/parallel.h"

#include <cmath>
#include <cstdint>
#include <numbers>

namespace ffti {
namespace {

bool isNoise(Generator generator) {
    return generator == Generator::Random || generator == Generator::Normal || generator == Generator::Hermitian;
}

/// SplitMix64's output function: each sample depends on its seed and place alone, so threads can share the work.
std::uint64_t mixed(std::uint64_t state) {
    state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
    state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
    return state ^ (state >> 31);
}

/// In [0, 1).
double uniformAt(std::uint64_t stream, Index counter) {
    const auto bits = mixed(stream + static_cast<std::uint64_t>(counter + 1) * 0x9e3779b97f4a7c15) >> 11;
    return static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-53;
}

/// Every term but noise is a product of one such profile for each axis.
Complex profileAt(const SignalTerm& term, int axis, Index n, Index length) {
    const auto size = static_cast<double>(length);
    const auto option = [&](std::string_view name, double fallback) { return term.value(name, axis, fallback); };
    const auto wave = [&] { return phasor(option("k", 1), n, length); };
    switch (term.generator) {
    case Generator::Cosine:
        return wave().real();
    case Generator::Sine:
        return wave().imag();
    case Generator::Basis:
        return option("of", 0) != 0 ? wave().imag() : wave().real();
    case Generator::Exponential:
        return wave();
    case Generator::Impulse:
        return n == wrapped(std::llround(option("at", 0)), length) ? 1 : 0;
    case Generator::Box:
        return static_cast<double>(wrapped(n - std::llround(option("at", 0)), length)) <
                       option("width", std::ceil(size / 4))
                   ? 1
                   : 0;
    case Generator::Gaussian: {
        const double distance = std::remainder(static_cast<double>(n) - option("at", std::floor(size / 2)), size);
        return std::exp(-0.5 * std::pow(distance / option("sigma", size / 16), 2));
    }
    case Generator::Chirp: {
        const long double time = static_cast<long double>(n) / size;
        const double from = option("from", 0);
        return phasorOfTurns(time * (from + (option("to", size / 4) - from) * time / 2)).real();
    }
    default:
        return 1;
    }
}

void checkAgainst(const SignalTerm& term, const Transform& transform) {
    for (const auto& [name, values] : term.options)
        if (values.size() > 1 && std::ssize(values) != transform.rank())
            throw Error("the signal's '{}' has {} values and the shape {} has {} {}: give one for each axis", name,
                        values.size(), formatShape(transform.shape), transform.rank(),
                        transform.rank() == 1 ? "axis" : "axes");
    for (int axis = 0; term.generator == Generator::Impulse && axis < transform.rank(); ++axis) {
        const double at = term.value("at", axis, 0);
        if (at != std::floor(at) || at >= static_cast<double>(transform.inputShape()[axis]) ||
            at < -static_cast<double>(transform.shape[axis]))
            throw Error("the impulse at {} is not on a sample of axis {}: choose a whole number from 0 to {}", at, axis,
                        transform.inputShape()[axis] - 1);
    }
}

/// One term, ready to add itself to any run of a row.
class TermSampler {
public:
    TermSampler(const SignalTerm& term, const Transform& transform)
        : transform_(transform), shape_(transform.inputShape()), generator_(term.generator),
          amplitude_(term.value("amp", 0, 1)), stream_(mixed(static_cast<std::uint64_t>(term.value("seed", 0, 0)))) {
        checkAgainst(term, transform);
        for (int axis = 0; !isNoise(generator_) && axis < transform.rank(); ++axis) {
            ArrayBuilder<Complex> profile({shape_[axis]});
            parallelFor(profile.size(), elementGrain, [&](Index begin, Index end) {
                for (Index n = begin; n < end; ++n)
                    profile[n] = profileAt(term, axis, n, transform.shape[axis]);
            });
            profiles_.push_back(profile.finish());
        }
    }

    void addTo(std::span<Complex> run, const Position& start) const {
        if (isNoise(generator_))
            return addNoise(run, start);
        Complex outer = 1;
        for (std::size_t axis = 0; axis + 1 < profiles_.size(); ++axis)
            outer *= profiles_[axis].at(start[axis]);
        const auto inner = profiles_.back().values<Complex>().subspan(start.back());
        // An infinite amplitude must leave an impulse's zeros, and a real signal's imaginary parts, at zero.
        const auto amplified = [this](double part) { return part == 0 ? 0 : part * amplitude_; };
        for (std::size_t i = 0; i < run.size(); ++i) {
            const Complex value = outer * inner[i];
            run[i] += Complex(amplified(value.real()), amplified(value.imag()));
        }
    }

private:
    Complex noiseAt(Index offset) const {
        const double first = uniformAt(stream_, 2 * offset);
        if (generator_ == Generator::Normal)
            return std::polar(std::sqrt(-2 * std::log(1 - first)),
                              2 * std::numbers::pi * uniformAt(stream_, 2 * offset + 1));
        return {first - 0.5, transform_.kind == Kind::R2C ? 0 : uniformAt(stream_, 2 * offset + 1) - 0.5};
    }

    void addNoise(std::span<Complex> run, Position bin) const {
        const Index first = offsetOf(bin, shape_);
        const int halved = transform_.halvedAxis();
        for (Index i = 0; i < std::ssize(run); ++i, ++bin.back()) {
            Complex value = noiseAt(first + i);
            if (generator_ == Generator::Hermitian && wrapped(-bin[halved], transform_.shape[halved]) < shape_[halved])
                value = 0.5 * (value + std::conj(noiseAt(offsetOf(conjugatePartner(bin, transform_), shape_))));
            run[i] += value * amplitude_;
        }
    }

    const Transform& transform_;
    Shape shape_;
    Generator generator_;
    double amplitude_;
    std::uint64_t stream_;
    std::vector<Array> profiles_;
};

} // namespace

Array generate(const SignalSpec& spec, const Transform& transform) {
    transform.validate();
    if (spec.isComplex() && transform.kind == Kind::R2C)
        throw Error("the signal {} is complex and R2C takes real input: choose C2C", spec.text());
    const Shape shape = transform.inputShape();
    return withElementType(transform.inputType(), [&]<typename T>(T) {
        ArrayBuilder<T> signal(shape);
        std::vector<TermSampler> samplers;
        samplers.reserve(spec.terms.size());
        for (const SignalTerm& term : spec.terms)
            samplers.emplace_back(term, transform);
        parallelFor(signal.size(), elementGrain, [&](Index begin, Index end) {
            std::vector<Complex> run;
            for (Index offset = begin; offset < end; offset += std::ssize(run)) {
                const Position start = positionOf(offset, shape);
                run.assign(std::min(end - offset, shape.back() - start.back()), 0);
                for (const TermSampler& sampler : samplers)
                    sampler.addTo(run, start);
                std::ranges::transform(run, &signal[offset], elementCast<T, Complex>);
            }
        });
        return signal.finish();
    });
}

} // namespace ffti
