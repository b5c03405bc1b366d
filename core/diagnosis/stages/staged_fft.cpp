#include "core/diagnosis/stages/staged_fft.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numbers>

namespace ffti::stages {
namespace {

using Values = std::array<Complex, 4>;

/// exp(-2 pi i k / length). The search builds hundreds of FFTs of one length, so the last table is kept.
const Line& rootsOfUnity(Index length) {
    thread_local Line roots;
    if (std::ssize(roots) == length)
        return roots;
    roots.resize(length);
    for (Index k = 0; k < length; ++k)
        roots[k] = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(length));
    return roots;
}

Complex twiddled(Complex value, Complex twiddle, Butterfly butterfly) {
    const double cosines = value.real() * twiddle.real();
    const double sines = value.imag() * twiddle.imag();
    const double ofSine = value.real() * twiddle.imag();
    const double ofCosine = value.imag() * twiddle.real();
    switch (butterfly) {
    case Butterfly::ProductAddsInRealPart:
        return {cosines + sines, ofSine + ofCosine};
    case Butterfly::ProductSubtractsSine:
        return {cosines - sines, ofCosine - ofSine};
    case Butterfly::ProductSubtractsCosine:
        return {cosines - sines, ofSine - ofCosine};
    case Butterfly::ProductStoredEarly:
        return {cosines - sines, (cosines - sines) * twiddle.imag() + ofCosine};
    case Butterfly::ProductByParts:
        return {cosines, sines};
    default:
        return {cosines - sines, ofSine + ofCosine};
    }
}

void storeEarly(Values& values, Complex twiddle, bool first, bool inTime) {
    auto& [a, b, unused2, unused3] = values;
    const auto sum = [&] { return inTime ? a + twiddle * b : a + b; };
    const auto difference = [&] { return inTime ? a - twiddle * b : (a - b) * twiddle; };
    if (first) {
        a = sum();
        b = difference();
    } else {
        b = difference();
        a = sum();
    }
}

/// Calls change(values, index of the butterfly in its group) for every butterfly.
template <typename Change>
void changeButterflies(const Stage& stage, Line& buffer, Change change) {
    const Index span = stage.span();
    for (Index group = 0; group < std::ssize(buffer); group += stage.size)
        for (Index k = 0; k < span; ++k) {
            Values values;
            for (Index j = 0; j < stage.radix; ++j)
                values[j] = buffer[group + k + j * span];
            change(values, k);
            for (Index j = 0; j < stage.radix; ++j)
                buffer[group + k + j * span] = values[j];
        }
}

Line gathered(const Line& values, const std::vector<Index>& order) {
    Line result(values.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        result[place] = values[order[place]];
    return result;
}

} // namespace

Index radixOf(Algorithm algorithm) {
    return algorithm == Algorithm::Radix2Time || algorithm == Algorithm::Radix2Frequency ? 2 : 4;
}

bool decimatesInTime(Algorithm algorithm) {
    return algorithm == Algorithm::Radix2Time || algorithm == Algorithm::Radix4Time;
}

bool suits(Algorithm algorithm, Index length) {
    // One butterfly of radix 4 has no twiddle to tell it from two stages of radix 2.
    const Index shortest = radixOf(algorithm) == 2 ? 2 : 8;
    return length >= shortest && std::has_single_bit(static_cast<std::uint64_t>(length));
}

std::string titleOf(Algorithm algorithm) {
    return fmt::format("a radix-{} FFT with decimation in {}", radixOf(algorithm),
                       decimatesInTime(algorithm) ? "time" : "frequency");
}

StagedFft::StagedFft(Algorithm kind, Index length, int exponentSign) : algorithm(kind), sign(exponentSign), order{0} {
    const Line& roots = rootsOfUnity(length);
    const bool oddPower = std::countr_zero(static_cast<std::uint64_t>(length)) % 2 == 1;
    for (Index span = 1; span < length; span = stages.back().size) {
        const Index radix = span == 1 && oddPower ? 2 : radixOf(algorithm);
        Stage stage{.size = span * radix, .radix = radix, .twiddles = Line(span * (radix - 1))};
        for (Index twiddle = 0; twiddle < std::ssize(stage.twiddles); ++twiddle) {
            const Complex root = roots[stage.exponentOf(twiddle) * (length / stage.size)];
            stage.twiddles[twiddle] = sign < 0 ? root : std::conj(root);
        }
        stages.push_back(std::move(stage));
        order.resize(span * radix);
        for (Index j = radix; j-- > 0;)
            for (Index k = 0; k < span; ++k)
                order[j * span + k] = order[k] * radix + j;
    }
    if (!decimatesInTime(algorithm))
        std::ranges::reverse(stages);
}

Line StagedFft::operator()(const Line& input) const {
    Line buffer = loaded(input);
    for (const Stage& stage : stages)
        run(stage, buffer);
    return unloaded(buffer);
}

Line StagedFft::unloaded(const Line& buffer) const {
    if (decimatesInTime(algorithm))
        return buffer;
    Line result(buffer.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        result[order[place]] = buffer[place];
    return result;
}

Line StagedFft::loaded(const Line& input) const {
    return decimatesInTime(algorithm) ? gathered(input, order) : input;
}

Line StagedFft::leftFor(const Line& result) const {
    return decimatesInTime(algorithm) ? result : gathered(result, order);
}

void StagedFft::combine(Values& values, Index radix, bool backwards) const {
    const auto [a, b, c, d] = values;
    const double scale = backwards ? 1 / static_cast<double>(radix) : 1;
    if (radix == 2) {
        values = {scale * (a + b), scale * (a - b)};
        return;
    }
    const double direction = backwards ? -sign : sign;
    const Complex turned(-direction * (b - d).imag(), direction * (b - d).real());
    values = {scale * (a + c + (b + d)), scale * (a - c + turned), scale * (a + c - (b + d)), scale * (a - c - turned)};
}

void StagedFft::run(const Stage& stage, Line& buffer) const {
    if (stage.butterfly == Butterfly::Skipped)
        return;
    const bool inTime = decimatesInTime(algorithm);
    const bool first = stage.butterfly == Butterfly::FirstStoredEarly;
    const bool storesEarly = stage.radix == 2 && (first || stage.butterfly == Butterfly::SecondStoredEarly);
    changeButterflies(stage, buffer, [&](Values& values, Index k) {
        if (storesEarly)
            return storeEarly(values, stage.twiddles[k], first, inTime);
        if (!inTime)
            combine(values, stage.radix, false);
        for (Index j = 1; j < stage.radix; ++j)
            values[j] = twiddled(values[j], stage.twiddles[stage.twiddleIndex(k, j)], stage.butterfly);
        if (inTime)
            combine(values, stage.radix, false);
    });
}

void StagedFft::undo(const Stage& stage, Line& buffer) const {
    const bool inTime = decimatesInTime(algorithm);
    changeButterflies(stage, buffer, [&](Values& values, Index k) {
        if (inTime)
            combine(values, stage.radix, true);
        for (Index j = 1; j < stage.radix; ++j)
            values[j] = twiddled(values[j], std::conj(stage.twiddles[stage.twiddleIndex(k, j)]), Butterfly::Right);
        if (!inTime)
            combine(values, stage.radix, true);
    });
}

} // namespace ffti::stages
