#include "core/signals/generate.h"

#include "core/array/half_spectrum.h"
#include "core/signals/formula.h"
#include "core/signals/profile.h"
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
    TermSampler(const SignalTerm& term, const Transform& transform, double sampleRate)
        : transform_(transform), shape_(transform.inputShape()), generator_(term.generator),
          amplitude_(term.value("amp", 0, 1)), stream_(mixed(static_cast<std::uint64_t>(term.value("seed", 0, 0)))) {
        for (int axis = 0; !isNoise(generator_) && axis < transform.rank(); ++axis) {
            const Profile along(term, axis, transform.shape, sampleRate);
            ArrayBuilder<Complex> profile({shape_[axis]});
            parallelFor(profile.size(), elementGrain, [&](Index begin, Index end) {
                for (Index n = begin; n < end; ++n)
                    profile[n] = along.at(n);
            });
            profiles_.push_back(profile.finish());
        }
    }

    void addTo(std::span<Complex> run, const Position& start) const {
        if (isNoise(generator_))
            return addNoise(run, start);
        if (generator_ == Generator::Disc)
            return addDisc(run, start);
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
    void addDisc(std::span<Complex> run, const Position& start) const {
        // Samples that lie exactly on the rim are inside, whichever way their squares were rounded.
        double room = 1 + 1e-12;
        for (std::size_t axis = 0; axis + 1 < profiles_.size(); ++axis)
            room -= profiles_[axis].at(start[axis]).real();
        const auto inner = profiles_.back().values<Complex>().subspan(start.back());
        for (std::size_t i = 0; i < run.size(); ++i)
            if (inner[i].real() <= room)
                run[i] += amplitude_;
    }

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

/// Null if the spec has none.
std::unique_ptr<Formula> formulaOf(const SignalSpec& spec, const Shape& shape) {
    const auto term = std::ranges::find(spec.terms, Generator::Formula, &SignalTerm::generator);
    return term == spec.terms.end() ? nullptr : std::make_unique<Formula>(term->formula, shape, spec.sampleRate);
}

bool isContinuous(const SignalTerm& term) {
    constexpr std::array onlySamples{Generator::Impulse, Generator::Box, Generator::Disc};
    return !isNoise(term.generator) && std::ranges::count(onlySamples, term.generator) == 0;
}

} // namespace

void checkSpec(const SignalSpec& spec, const Transform& transform) {
    transform.validate();
    if (spec.isComplex() && transform.kind == Kind::R2C)
        throw Error("the signal {} is complex and R2C takes real input: choose C2C", spec.text());
    if (spec.sampleRate == 0 && spec.needsSampleRate())
        throw Error("the signal {} is given in hertz or seconds, so it needs a sample rate", spec.text());
    for (const SignalTerm& term : spec.terms)
        checkAgainst(term, transform);
    formulaOf(spec, transform.shape);
}

Array generate(const SignalSpec& spec, const Transform& transform) {
    checkSpec(spec, transform);
    const Shape shape = transform.inputShape();
    return withElementType(transform.inputType(), [&]<typename T>(T) {
        ArrayBuilder<T> signal(shape);
        std::vector<TermSampler> samplers;
        samplers.reserve(spec.terms.size());
        for (const SignalTerm& term : spec.terms)
            if (term.generator != Generator::Formula)
                samplers.emplace_back(term, transform, spec.sampleRate);
        parallelFor(signal.size(), elementGrain, [&](Index begin, Index end) {
            const auto formula = formulaOf(spec, transform.shape);
            std::vector<Complex> run;
            for (Index offset = begin; offset < end; offset += std::ssize(run)) {
                const Position start = positionOf(offset, shape);
                run.assign(std::min(end - offset, shape.back() - start.back()), 0);
                for (const TermSampler& sampler : samplers)
                    sampler.addTo(run, start);
                for (Index i = 0; formula && i < std::ssize(run); ++i)
                    run[i] += formula->at(start, static_cast<double>(start.back() + i));
                std::ranges::transform(run, &signal[offset], elementCast<T, Complex>);
            }
        });
        return signal.finish();
    });
}

std::vector<Complex> continuousWave(const SignalSpec& spec, Index length, std::span<const double> places) {
    if (!std::ranges::all_of(spec.terms, isContinuous))
        return {};
    std::vector<Complex> wave(places.size());
    for (const SignalTerm& term : spec.terms) {
        if (term.generator == Generator::Formula)
            continue;
        const Profile profile(term, 0, {length}, spec.sampleRate);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double whole = std::floor(places[i]);
            wave[i] += term.value("amp", 0, 1) * profile.at(static_cast<Index>(whole), places[i] - whole);
        }
    }
    if (const auto formula = formulaOf(spec, {length}))
        for (std::size_t i = 0; i < places.size(); ++i)
            wave[i] += formula->at({0}, places[i]);
    return wave;
}

} // namespace ffti
