#include "core/diagnosis/stages/staged_fft.h"

#include "core/support/parallel.h"

#include <fmt/format.h>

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

inline Complex twiddled(Complex value, Complex twiddle, Butterfly butterfly) {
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
    Complex& a = values[0];
    Complex& b = values[1];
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

/// The DFT of one butterfly's values, with that sign of the exponent.
template <Index radix>
void addUp(Values& values, double sign) {
    const auto [a, b, c, d] = values;
    if constexpr (radix == 2) {
        values = {a + b, a - b};
    } else {
        const Complex turned(-sign * (b - d).imag(), sign * (b - d).real());
        values = {a + c + (b + d), a - c + turned, a + c - (b + d), a - c - turned};
    }
}

/// Calls change(values, their twiddles) for every butterfly.
template <Index radix, typename Change>
void changeButterflies(const Stage& stage, Line& buffer, Change change) {
    const Index span = stage.size / radix;
    for (Complex* group = buffer.data(); group < buffer.data() + buffer.size(); group += stage.size)
        for (Index k = 0; k < span; ++k) {
            Values values;
            for (Index j = 0; j < radix; ++j)
                values[j] = group[k + j * span];
            change(values, &stage.twiddles[k * (radix - 1)]);
            for (Index j = 0; j < radix; ++j)
                group[k + j * span] = values[j];
        }
}

template <Index radix>
void runStage(const Stage& stage, Line& buffer, bool inTime, double sign) {
    changeButterflies<radix>(stage, buffer, [=, kind = stage.butterfly](Values& values, const Complex* twiddles) {
        if (!inTime)
            addUp<radix>(values, sign);
        for (Index j = 1; j < radix; ++j)
            values[j] = twiddled(values[j], twiddles[j - 1], kind);
        if (inTime)
            addUp<radix>(values, sign);
    });
}

/// Two complex values, as (re, im, re, im).
using TwoValues = double __attribute__((vector_size(32), aligned(8), may_alias));

/// The same for right butterflies of radix 2, which nearly all are. It takes two at a time, so a group has at least
/// two.
FFTI_VECTORISED void runRightPairs(const Stage& stage, Line& buffer, bool inTime) {
    const Index pairs = stage.span() / 2;
    const auto* twiddles = reinterpret_cast<const TwoValues*>(stage.twiddles.data());
    auto* const start = reinterpret_cast<TwoValues*>(buffer.data());
    auto* const end = start + buffer.size() / 2;
    for (TwoValues* group = start; group < end; group += 2 * pairs) {
        for (Index k = 0; k < pairs; ++k) {
            const TwoValues w = twiddles[k];
            const TwoValues cosines{w[0], w[0], w[2], w[2]};
            const TwoValues sines{-w[1], w[1], -w[3], w[3]};
            const TwoValues a = group[k];
            const TwoValues b = group[k + pairs];
            const TwoValues v = inTime ? b : a - b;
            const TwoValues turned = v * cosines + TwoValues{v[1], v[0], v[3], v[2]} * sines;
            group[k] = inTime ? a + turned : a + b;
            group[k + pairs] = inTime ? a - turned : turned;
        }
    }
}

/// The right stage of size 2.
void addNeighbours(Line& buffer) {
    for (std::size_t place = 0; place < buffer.size(); place += 2) {
        const Complex second = buffer[place + 1];
        buffer[place + 1] = buffer[place] - second;
        buffer[place] += second;
    }
}

template <Index radix>
void undoStage(const Stage& stage, Line& buffer, bool inTime, double sign) {
    changeButterflies<radix>(stage, buffer, [=](Values& values, const Complex* twiddles) {
        if (inTime)
            addUp<radix>(values, -sign);
        for (Index j = 1; j < radix; ++j)
            values[j] = twiddled(values[j], std::conj(twiddles[j - 1]), Butterfly::Right);
        if (!inTime)
            addUp<radix>(values, -sign);
        for (Complex& value : values)
            value /= radix;
    });
}

/// In every `step`-th group, counted from 1.
void negateSecondHalves(const Stage& stage, Line& buffer, Index step) {
    for (Index end = step * stage.size; end <= std::ssize(buffer); end += step * stage.size)
        for (Index place = end - stage.size / 2; place < end; ++place)
            buffer[place] = -buffer[place];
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
    return unloaded(std::move(buffer));
}

Line StagedFft::unloaded(Line buffer) const {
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
    const double direction = backwards ? -sign : sign;
    if (radix == 2)
        addUp<2>(values, direction);
    else
        addUp<4>(values, direction);
    for (Complex& value : values)
        value /= backwards ? static_cast<double>(radix) : 1;
}

void StagedFft::run(const Stage& stage, Line& buffer) const {
    if (stage.butterfly == Butterfly::Skipped)
        return;
    const bool inTime = decimatesInTime(algorithm);
    const bool first = stage.butterfly == Butterfly::FirstStoredEarly;
    if (stage.radix == 4)
        return runStage<4>(stage, buffer, inTime, stage.butterfly == Butterfly::QuarterTurnReversed ? -sign : sign);
    if (stage.butterfly == Butterfly::Right && stage.span() > 1)
        return runRightPairs(stage, buffer, inTime);
    if (stage.butterfly == Butterfly::Right && stage.twiddles[0] == 1.0)
        return addNeighbours(buffer);
    if (stage.butterfly == Butterfly::TwiddleNotReset && inTime)
        negateSecondHalves(stage, buffer, 2);
    if (first || stage.butterfly == Butterfly::SecondStoredEarly)
        changeButterflies<2>(stage, buffer, [=](Values& values, const Complex* twiddles) {
            storeEarly(values, twiddles[0], first, inTime);
        });
    else
        runStage<2>(stage, buffer, inTime, sign);
    if (stage.butterfly == Butterfly::TwiddleNotReset && !inTime)
        negateSecondHalves(stage, buffer, 2);
    if (stage.butterfly == Butterfly::DifferenceReversed)
        negateSecondHalves(stage, buffer, 1);
}

void StagedFft::undo(const Stage& stage, Line& buffer) const {
    if (stage.radix == 4)
        undoStage<4>(stage, buffer, decimatesInTime(algorithm), sign);
    else
        undoStage<2>(stage, buffer, decimatesInTime(algorithm), sign);
}

} // namespace ffti::stages
