#pragma once

#include "tests/diagnosis/values.h"

#include <numbers>

// FFTs as people write them, which share no code or structure with the diagnosis's own.
namespace ffti::test {

using Row = std::vector<Complex>;
using Routine = std::function<Row(const Row&)>;
/// The factor with exponent k in a step of that size.
using Twiddle = std::function<Complex(Index k, Index size)>;
/// Turns a pair of values and their twiddle into the next pair.
using Pair = std::function<void(Complex& a, Complex& b, Complex twiddle, Index size)>;

inline Complex rightTwiddle(Index k, Index size) {
    return std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(size));
}

inline void rightPair(Complex& a, Complex& b, Complex twiddle, Index /*size*/) {
    std::tie(a, b) = std::pair(a + twiddle * b, a - twiddle * b);
}

inline Row everyNth(const Row& x, Index first, Index step) {
    Row some;
    for (Index n = first; n < std::ssize(x); n += step)
        some.push_back(x[n]);
    return some;
}

inline Row inTime(const Row& x, const Twiddle& twiddle, const Pair& pair = rightPair) {
    const Index size = std::ssize(x);
    if (size == 1)
        return x;
    Row y = inTime(everyNth(x, 0, 2), twiddle, pair);
    std::ranges::copy(inTime(everyNth(x, 1, 2), twiddle, pair), std::back_inserter(y));
    for (Index k = 0; k < size / 2; ++k)
        pair(y[k], y[k + size / 2], twiddle(k, size), size);
    return y;
}

inline Row inFrequency(const Row& x, const Twiddle& twiddle) {
    const Index size = std::ssize(x);
    if (size == 1)
        return x;
    std::array<Row, 2> halves;
    for (Index n = 0; n < size / 2; ++n) {
        halves[0].push_back(x[n] + x[n + size / 2]);
        halves[1].push_back((x[n] - x[n + size / 2]) * twiddle(n, size));
    }
    halves = {inFrequency(halves[0], twiddle), inFrequency(halves[1], twiddle)};
    Row y(size);
    for (Index k = 0; k < size; ++k)
        y[k] = halves.at(k % 2)[k / 2];
    return y;
}

/// For a power of 4.
inline Row radixFour(const Row& x, const Twiddle& twiddle) {
    const Index size = std::ssize(x);
    if (size == 1)
        return x;
    Row y(size);
    for (Index part = 0; part < 4; ++part) {
        const Row quarter = radixFour(everyNth(x, part, 4), twiddle);
        for (Index k = 0; k < size; ++k) {
            const Index low = k % (size / 4);
            const Complex factor = part == 0 ? 1 : twiddle(part * low, size);
            y[k] += rightTwiddle(part * (k / (size / 4)) % 4, 4) * factor * quarter[low];
        }
    }
    return y;
}

inline Row stockham(Row x, const Twiddle& twiddle) {
    Row y(x.size());
    for (Index size = std::ssize(x), stride = 1; size > 1; size /= 2, stride *= 2, std::swap(x, y))
        for (Index p = 0; p < size / 2; ++p)
            for (Index q = 0; q < stride; ++q) {
                const Complex a = x[q + stride * p];
                const Complex b = x[q + stride * (p + size / 2)];
                y[q + stride * 2 * p] = a + b;
                y[q + stride * (2 * p + 1)] = (a - b) * twiddle(p, size);
            }
    return x;
}

inline Row directSums(const Row& x, const Twiddle& twiddle) {
    Row y(x.size());
    for (Index k = 0; k < std::ssize(x); ++k)
        for (Index n = 0; n < std::ssize(x); ++n)
            y[k] += x[n] * twiddle(k * n, std::ssize(x));
    return y;
}

/// 16-bit words and Q15 twiddles. `store` brings each sum into a word.
inline Row inIntegers(const Row& x, const std::function<int(int)>& store) {
    return inTime(x, rightTwiddle, [&](Complex& a, Complex& b, Complex twiddle, Index) {
        const auto whole = [](double value) { return std::lround(value); };
        const long cosine = whole(32767 * twiddle.real());
        const long sine = whole(32767 * twiddle.imag());
        const auto re = static_cast<int>((cosine * whole(b.real()) - sine * whole(b.imag())) >> 15);
        const auto im = static_cast<int>((cosine * whole(b.imag()) + sine * whole(b.real())) >> 15);
        const auto [aRe, aIm] = std::pair(static_cast<int>(a.real()), static_cast<int>(a.imag()));
        a = Complex(store(aRe + re), store(aIm + im));
        b = Complex(store(aRe - re), store(aIm - im));
    });
}

/// The routine on each line along the axis.
inline Values alongAxis(const Values& input, int axis, const Routine& routine) {
    Values result = input;
    result.complex = true;
    const Index length = input.shape[axis];
    const Index stride = stridesOf(input.shape)[axis];
    for (Index start = 0; start < input.size(); ++start) {
        if (start / stride % length != 0)
            continue;
        Row line;
        for (Index n = 0; n < length; ++n)
            line.push_back(input.cells[start + n * stride]);
        line = routine(line);
        for (Index k = 0; k < length; ++k)
            result.cells[start + k * stride] = line[k];
    }
    return result;
}

} // namespace ffti::test
