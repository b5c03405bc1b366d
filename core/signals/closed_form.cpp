#include "core/signals/closed_form.h"

#include "core/signals/phasor.h"
#include "core/support/parallel.h"

#include <cmath>

namespace ffti {
namespace {

/// The sum of exp(2 pi i (k + bin) n / length) over n below `count`: Dirichlet's kernel.
Complex geometricSum(double k, Index bin, Index count, Index length) {
    // Whole cycles are reduced as integers, so that no digit of the fraction is lost to them.
    const double nearest = std::round(k);
    const double fraction = k - nearest;
    const Index whole = wrapped(static_cast<Index>(nearest) + bin + length / 2, length) - length / 2;
    if (fraction == 0 && (whole == 0 || count == length))
        return whole == 0 ? static_cast<double>(count) : 0;
    const auto halfAngle = [&](Index n) {
        __extension__ using Wide = __int128;
        const auto cycles = static_cast<long double>(static_cast<Wide>(whole) * n % (2 * length));
        return phasorOfTurns((cycles + static_cast<long double>(fraction) * n) / (2 * length));
    };
    return halfAngle(count - 1) * (halfAngle(count).imag() / halfAngle(1).imag());
}

/// A term along one axis: waves of frequency k and -k with these weights, on `count` samples from `first` on.
struct Waves {
    double k = 0;
    Complex positive = 1;
    Complex negative = 0;
    Index first = 0;
    Index count = 0;
};

std::optional<Waves> wavesOf(const SignalTerm& term, int axis, Index length) {
    if (term.options.contains("hz") || term.options.contains("phase"))
        return std::nullopt;
    const double k = term.value("k", axis, 1);
    const Index at = wrapped(std::llround(term.value("at", axis, 0)), length);
    const Waves cosine{k, 0.5, 0.5, 0, length};
    const Waves sine{k, {0, -0.5}, {0, 0.5}, 0, length};
    switch (term.generator) {
    case Generator::Cosine:
        return cosine;
    case Generator::Sine:
        return sine;
    case Generator::Basis:
        return term.value("of", axis, 0) != 0 ? sine : cosine;
    case Generator::Exponential:
        return Waves{.k = k, .count = length};
    case Generator::Impulse:
        return Waves{.first = at, .count = 1};
    case Generator::Constant:
        return Waves{.count = length};
    case Generator::Box: {
        const double width = term.value("width", axis, std::ceil(static_cast<double>(length) / 4));
        return Waves{.first = at, .count = std::min(static_cast<Index>(width), length)};
    }
    default:
        return std::nullopt;
    }
}

/// The term's factor at index m of one axis of the result: its spectrum, or on a batch axis the signal itself.
Complex factorAt(const Waves& waves, const Transform& transform, int axis, Index m) {
    const Index length = transform.shape[axis];
    if (!transform.transforms(axis)) {
        const Complex wave = phasor(waves.k, m, length);
        const bool inside = wrapped(m - waves.first, length) < waves.count;
        return inside ? waves.positive * wave + waves.negative * std::conj(wave) : 0;
    }
    const Index bin = transform.isInverse() ? m : -m;
    const Complex delay = waves.first == 0 ? 1 : phasor(static_cast<double>(bin), waves.first, length);
    if (waves.count == 1)
        return delay * (waves.positive + waves.negative);
    return delay * (waves.positive * geometricSum(waves.k, bin, waves.count, length) +
                    waves.negative * geometricSum(-waves.k, bin, waves.count, length));
}

void addProduct(ArrayBuilder<Complex>& sum, const std::vector<Array>& factors, double amplitude) {
    const auto inner = factors.back().values<Complex>();
    const Index width = std::ssize(inner);
    parallelFor(sum.size() / width, 1 + elementGrain / width, [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
            const Position start = positionOf(row * width, sum.shape());
            Complex outer = amplitude;
            for (std::size_t axis = 0; axis + 1 < factors.size(); ++axis)
                outer *= factors[axis].at(start[axis]);
            for (Index column = 0; outer != 0.0 && column < width; ++column)
                sum[row * width + column] += outer * inner[column];
        }
    });
}

} // namespace

std::optional<Array> closedFormSpectrum(const SignalSpec& spec, const Transform& transform) {
    transform.validate();
    if (transform.kind == Kind::C2R)
        return std::nullopt;
    ArrayBuilder<Complex> spectrum(transform.outputShape(), 0);
    for (const SignalTerm& term : spec.terms) {
        std::vector<Array> factors;
        for (int axis = 0; axis < transform.rank(); ++axis) {
            const auto waves = wavesOf(term, axis, transform.shape[axis]);
            if (!waves)
                return std::nullopt;
            ArrayBuilder<Complex> factor({spectrum.shape()[axis]});
            parallelFor(factor.size(), elementGrain, [&](Index begin, Index end) {
                for (Index m = begin; m < end; ++m)
                    factor[m] = factorAt(*waves, transform, axis, m);
            });
            factors.push_back(factor.finish());
        }
        addProduct(spectrum, factors, term.value("amp", 0, 1) * transform.scale());
    }
    return spectrum.finish();
}

} // namespace ffti
