#include "core/diagnosis/stages/integer_fft.h"

#include <algorithm>
#include <cmath>

namespace ffti::stages {
namespace {

struct IntegerArithmetic {
    Word word;
    IntegerRounding rounding;

    Complex stored(Complex value) const { return {word(value.real()), word(value.imag())}; }

    double twiddlePart(double part) const {
        const double counts = part * word.largest();
        return (rounding.cutsTwiddles ? std::trunc(counts) : std::round(counts)) / (word.largest() + 1);
    }

    Complex product(Complex value, Complex twiddle) const {
        const auto shifted = [&](double exact) { return std::floor(exact + (rounding.toNearest ? 0.5 : 0)); };
        const auto term = [&](double a, double b) { return rounding.eachProduct ? shifted(a * b) : a * b; };
        return {shifted(term(value.real(), twiddle.real()) - term(value.imag(), twiddle.imag())),
                shifted(term(value.real(), twiddle.imag()) + term(value.imag(), twiddle.real()))};
    }
};

} // namespace

double Word::largest() const {
    return std::ldexp(1, bits - 1) - 1;
}

double Word::operator()(double value) const {
    if (saturates)
        return std::clamp(value, -largest() - 1, largest());
    const double range = std::ldexp(1, bits);
    return value - range * std::floor(value / range + 0.5);
}

LineTransform integerFft(Algorithm algorithm, Index length, int sign, Word word, IntegerRounding rounding) {
    const IntegerArithmetic arithmetic{word, rounding};
    StagedFft fft(algorithm, length, sign);
    for (Stage& stage : fft.stages)
        for (Complex& twiddle : stage.twiddles)
            twiddle = {arithmetic.twiddlePart(twiddle.real()), arithmetic.twiddlePart(twiddle.imag())};
    return [=](const Line& input) {
        Line buffer = fft.loaded(input);
        for (Complex& value : buffer)
            value = {std::round(value.real()), std::round(value.imag())};
        for (const Stage& stage : fft.stages)
            for (Index group = 0; group < length; group += stage.size)
                for (Index k = 0; k < stage.span(); ++k) {
                    Complex& a = buffer[group + k];
                    Complex& b = buffer[group + k + stage.span()];
                    if (decimatesInTime(algorithm))
                        b = arithmetic.product(b, stage.twiddles[k]);
                    std::tie(a, b) = std::pair(arithmetic.stored(a + b), arithmetic.stored(a - b));
                    if (!decimatesInTime(algorithm))
                        b = arithmetic.stored(arithmetic.product(b, stage.twiddles[k]));
                }
        return fft.unloaded(buffer);
    };
}

} // namespace ffti::stages
