#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/row_calls.h"
#include "core/libraries/code/syntax.h"

namespace ffti::libraries::eigen {
namespace {

LibraryCall rowCall(const Transform& transform) {
    // Eigen 3.4 crashes on it.
    if (transform.length() == 1)
        return {.note = "A transform of one value is that value, so it needs no call."};
    std::string code = fmt::format("Eigen::FFT<{}> fft;\n", cRealType(transform.precision));
    if (transform.isReal())
        code += "fft.SetFlag(fft.HalfSpectrum);\n";
    if (transform.kind == Kind::C2R)
        code += fmt::format("fft.inv(y, x, {});\n", transform.length());
    else
        code += fmt::format("fft.{}(y, x);\n", transform.isInverse() ? "inv" : "fwd");
    if (const double factor = scaleRatio(transform, Norm::Backward); wholeNumber(factor) != 1)
        code += fmt::format("y *= {};\n", cNumber(factor));
    return {.code = code, .note = "Here x and y are Eigen vectors."};
}

} // namespace

FftLibrary library() {
    constexpr AxisRule row = AxisRule::LastLongerThanOne;
    return {.id = "eigen",
            .title = "Eigen",
            .calls = {{"fwd", Kind::C2C, Direction::Forward, Norm::Backward, row},
                      {"inv", Kind::C2C, Direction::Inverse, Norm::Backward, row},
                      // The same two with the flag HalfSpectrum.
                      {"fwd_half", Kind::R2C, Direction::Forward, Norm::Backward, row},
                      {"inv_half", Kind::C2R, Direction::Inverse, Norm::Backward, row}},
            .call = [](const Transform& transform) { return rowByRow(transform, "Eigen", rowCall); },
            .hints = {{"half-spectrum", "Eigen gives every bin of a real signal unless the flag HalfSpectrum is set."},
                      {"order", "Eigen's matrices are column-major unless they are declared RowMajor."},
                      {"scale", "Eigen divides the inverse by N unless the flag Unscaled is set."}}};
}

} // namespace ffti::libraries::eigen
