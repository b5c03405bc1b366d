#include "ui/plots/peak_reader.h"

#include "core/support/parallel.h"
#include "ui/plots/scales.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace ffti {
namespace {

constexpr float largestFloat = std::numeric_limits<float>::max();

// The two approximations vectorise, and err by under 1e-4: far less than a colour or a pixel.

inline float quickLog2(float x) {
    const auto bits = std::bit_cast<int>(x);
    const auto mantissa = std::bit_cast<float>((bits & 0x007fffff) | 0x3f800000);
    const float t = (mantissa - 1) / (mantissa + 1);
    const float u = t * t;
    return static_cast<float>((bits >> 23) - 127) +
           2 * std::numbers::log2e_v<float> * t * (1 + u * (1.0F / 3 + u * (0.2F + u / 7)));
}

inline float quickAtan2(float y, float x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const float absX = std::abs(x);
    const float absY = std::abs(y);
    const float ratio = (absX < absY ? absX : absY) / ((absX < absY ? absY : absX) + std::numeric_limits<float>::min());
    const bool upper = ratio > 0.4142F;
    const float t = upper ? (ratio - 1) / (ratio + 1) : ratio;
    const float u = t * t;
    float angle = t * (1 - u * (1.0F / 3 - u * (0.2F - u / 7))) + (upper ? pi / 4 : 0);
    angle = absY > absX ? pi / 2 - angle : angle;
    angle = x < 0 ? pi - angle : angle;
    angle = y < 0 ? -angle : angle;
    // Rounding decides between -pi and pi for a negative real value, and shouldn't be seen to.
    return angle < 1e-4F - pi ? pi : angle;
}

/// A block of peaks, part by part, as vector instructions want them.
struct Block {
    static constexpr Index capacity = 256;
    std::array<float, capacity> re;
    std::array<float, capacity> im;
    /// The squared magnitude that decides whether a phase means anything.
    std::array<float, capacity> strength;
};

FFTI_VECTORISED void toFractions(const Block& block, Index count, Quantity quantity, bool decibels, float gain,
                                 float offset, float floorSquared, float* __restrict fractions) {
    const auto each = [&](auto measure) __attribute__((always_inline)) {
#pragma omp simd
        for (Index i = 0; i < count; ++i) {
            const float re = block.re[i];
            const float im = block.im[i];
            const float size = std::abs(re) + std::abs(im);
            float fraction = gain * measure(re, im) + offset;
            fraction = fraction > 0 ? fraction : 0;
            fraction = fraction < 1 ? fraction : 1;
            fraction = block.strength[i] <= floorSquared ? PeakReader::belowFloor : fraction;
            fraction = size > largestFloat ? PeakReader::infinite : fraction;
            fractions[i] = size >= 0 ? fraction : PeakReader::notANumber;
        }
    };
    if (quantity == Quantity::Phase)
        each([](float re, float im) { return quickAtan2(im, re); });
    else if (quantity == Quantity::Real)
        each([](float re, float) { return re; });
    else if (quantity == Quantity::Imaginary)
        each([](float, float im) { return im; });
    else if (decibels)
        each([](float re, float im) { return quickLog2(re * re + im * im); });
    else
        each([](float re, float im) { return std::sqrt(re * re + im * im); });
}

/// What a pixel shows of B / A, or of the difference of the phases, as the real and imaginary part that toFractions
/// takes its quantity from.
void readRatio(const Peak& value, const Peak& difference, float differenceToValue, Source source, Quantity quantity,
               Block& block, Index i) {
    using Pair = std::complex<float>;
    Pair a(value.firstRe, value.firstIm);
    Pair b(value.secondRe, value.secondIm);
    // A or A - B: either gives the cross product with B, and the smaller gives it more exactly.
    Pair gap = a;
    // The cell that differs most stands for the pixel, unless A is so much the smaller that B + (A - B) would lose it.
    if (!(std::norm(a) < 1e-4F * std::norm(b))) {
        gap = Pair(difference.firstRe, difference.firstIm) * differenceToValue;
        b = {difference.secondRe, difference.secondIm};
        a = b + gap;
    }
    block.strength[i] = std::max(std::norm(a), std::norm(b));
    if (quantity == Quantity::Phase) {
        block.re[i] = a.real() * b.real() + a.imag() * b.imag();
        block.im[i] = gap.real() * b.imag() - gap.imag() * b.real();
        if (source == Source::Difference) {
            block.im[i] = -block.im[i];
            block.strength[i] = std::min(std::norm(a), std::norm(b));
        }
        return;
    }
    const float least = 1e-30F * block.strength[i] + std::numeric_limits<float>::min();
    block.re[i] = std::sqrt((std::norm(b) + least) / (std::norm(a) + least));
    block.im[i] = 0;
}

float bounded(double value) {
    return static_cast<float>(std::clamp<double>(value, -largestFloat, largestFloat));
}

} // namespace

PeakReader::PeakReader(const Field& field, Source source, Quantity quantity, const Axis& scale)
    : source_(source), quantity_(quantity), decibels_(quantity == Quantity::Magnitude && field.scene.view.decibels) {
    const auto pyramid = field.pyramid();
    const bool hasFloor = quantity == Quantity::Phase || source == Source::Ratio;
    floorSquared_ = hasFloor ? bounded(std::pow(field.noiseFloor * pyramid->valueScale(), 2)) : -1;
    differenceToValue_ = field.norms.worstError > 0 ? bounded(pyramid->valueScale() / pyramid->differenceScale()) : 0;

    Range range = scale.range;
    if (scale.isLogarithmic()) {
        range = {toDecibels(range.low), toDecibels(range.high)};
        decibels_ = true;
    }
    // What the peaks' values have been multiplied by.
    double unit = source == Source::Difference ? pyramid->differenceScale() : pyramid->valueScale();
    if (quantity == Quantity::Phase || source == Source::Ratio)
        unit = 1;
    if (!decibels_) {
        gain_ = bounded(1 / (range.span() * unit));
        offset_ = bounded(-range.low / range.span());
        return;
    }
    // An identical pair has no difference to scale by, and must still land at the bottom of the scale.
    double zeroLevel = toDecibels(unit) + (source == Source::Ratio ? 0 : toDecibels(field.reference));
    if (field.norms.worstError == 0 && source == Source::Difference)
        zeroLevel = 1e4;
    gain_ = bounded(10 * std::log10(2.0) / range.span());
    offset_ = bounded((-range.low - zeroLevel) / range.span());
}

void PeakReader::read(const PeakGrid& grid, Index first, std::span<float> fractions) const {
    Block block;
    for (Index start = 0; start < std::ssize(fractions); start += Block::capacity) {
        const Index count = std::min(Block::capacity, std::ssize(fractions) - start);
        const Index at = first + start;
        const auto readEach = [&](auto peakAt, float Peak::*re, float Peak::*im) {
            for (Index i = 0; i < count; ++i) {
                const Peak& peak = peakAt(at + i);
                block.re[i] = peak.*re;
                block.im[i] = peak.*im;
                block.strength[i] = peak.*re * peak.*re + peak.*im * peak.*im;
            }
        };
        const auto valueAt = [values = grid.values.get()](Index pixel) { return values[pixel]; };
        if (source_ == Source::A)
            readEach(valueAt, &Peak::firstRe, &Peak::firstIm);
        else if (source_ == Source::B)
            readEach(valueAt, &Peak::secondRe, &Peak::secondIm);
        else if (source_ == Source::Difference && quantity_ != Quantity::Phase)
            readEach([&](Index pixel) { return grid.differenceAt(pixel); }, &Peak::firstRe, &Peak::firstIm);
        else
            for (Index i = 0; i < count; ++i)
                readRatio(valueAt(at + i), grid.differenceAt(at + i), differenceToValue_, source_, quantity_, block, i);
        toFractions(block, count, quantity_, decibels_, gain_, offset_, floorSquared_, &fractions[start]);
    }
}

double shownValue(const Field& field, Source source, Quantity quantity, const Position& cell) {
    const Complex a = field.a.values.at(cell);
    const Complex b = field.b.values.at(cell);
    const Complex value = std::array{a, b, a - b, b / a}.at(static_cast<std::size_t>(source));
    switch (quantity) {
    case Quantity::Magnitude:
        if (!field.scene.view.decibels)
            return std::abs(value);
        return source == Source::Ratio ? toDecibels(std::abs(value)) : field.decibelsOf(std::abs(value));
    case Quantity::Phase: {
        double angle = std::arg(value);
        if (source == Source::Difference)
            angle = std::remainder(std::arg(a) - std::arg(b), 2 * std::numbers::pi);
        return angle < 1e-4 - std::numbers::pi ? -angle : angle;
    }
    case Quantity::Real:
        return value.real();
    case Quantity::Imaginary:
        break;
    }
    return value.imag();
}

} // namespace ffti
