#include <complex>
#include <numbers>

namespace {

using Value = std::complex<float>;

void transform(const Value* in, int stride, Value* out, int length) {
    if (length == 1) {
        *out = *in;
        return;
    }
    const int half = length / 2;
    transform(in, 2 * stride, out, half);
    transform(in + stride, 2 * stride, out + half, half);
    for (int k = 0; k < half; ++k) {
        const Value odd = out[half + k] * Value(std::polar(1.0, -2 * std::numbers::pi * k / length));
        out[half + k] = out[k] - odd;
        out[k] += odd;
    }
}

} // namespace

/// A right routine for `verify` to be timed on.
extern "C" void radix2(const Value* in, Value* out, int length) {
    transform(in, 1, out, length);
}
