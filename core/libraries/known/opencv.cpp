#include "core/libraries/code/c_plan.h"
#include "core/libraries/code/syntax.h"
#include "core/libraries/fft_library.h"

#include <fmt/ranges.h>

namespace ffti::libraries::opencv {
namespace {

std::string flagsOf(const Transform& transform, bool dividesByN) {
    std::vector<std::string> flags;
    if (transform.isInverse())
        flags.emplace_back("cv::DFT_INVERSE");
    if (transform.isReal())
        flags.emplace_back(transform.kind == Kind::R2C ? "cv::DFT_COMPLEX_OUTPUT" : "cv::DFT_REAL_OUTPUT");
    if (std::ssize(transform.axes) < transform.rank())
        flags.emplace_back("cv::DFT_ROWS");
    if (dividesByN)
        flags.emplace_back("cv::DFT_SCALE");
    if (flags.empty())
        return {};
    return fmt::format(", {}", fmt::join(flags, " | "));
}

/// The transform is of a matrix or of its rows, and halves the rows if it is real.
std::string matrixCode(const Transform& transform) {
    const bool dividesByN = transform.scale() != 1 && transform.norm != Norm::Ortho;
    const Index length = transform.shape.back();
    std::string code;
    if (transform.kind == Kind::C2R)
        // For real output, cv::dft takes a matrix of the full size, and reads its first half.
        code =
            fmt::format("cv::copyMakeBorder(x, y, 0, 0, 0, {}, cv::BORDER_CONSTANT);\n", length - halfLength(length));
    code += fmt::format("cv::dft({}, y{});\n", code.empty() ? "x" : "y", flagsOf(transform, dividesByN));
    if (transform.kind == Kind::R2C)
        code += fmt::format("y = y.colRange(0, {});\n", halfLength(length));
    if (transform.norm == Norm::Ortho)
        code += fmt::format("y *= {};\n", cNumber(transform.scale()));
    return code;
}

LibraryCall call(const Transform& transform) {
    if (transform.rank() > 2)
        return {.note = "cv::dft takes two axes at most, so work slice by slice, and on any third axis with DFT_ROWS."};
    const std::string note = transform.rank() == 1
                                 ? "Here x is a cv::Mat of one row, and complex values take two channels."
                                 : "Here x is a cv::Mat, and complex values take two channels.";
    const int last = transform.rank() - 1;
    const bool runsAlongRows = transform.isReal() ? transform.halvedAxis() == last : transform.transforms(last);
    if (runsAlongRows)
        return {.code = matrixCode(transform), .note = note};

    Transform transposed = transform;
    transposed.shape = {transform.shape[1], transform.shape[0]};
    for (int& axis : transposed.axes)
        axis = 1 - axis;
    return {.code = "x = x.t();\n" + matrixCode(transposed) + "y = y.t();\n", .note = note};
}

/// One channel in or out is a packed real transform, and two channels make it complex.
CallPreset preset(const std::string& name, Kind kind, Direction direction) {
    return {.name = name,
            .kind = kind,
            .direction = direction,
            .axisRule = AxisRule::LastTwo,
            .layout = Layout::Pack,
            .alsoComplex = true};
}

} // namespace

FftLibrary library() {
    return {.id = "opencv",
            .title = "OpenCV",
            .aliases = {"cv", "cv2"},
            .calls = {preset("dft", Kind::R2C, Direction::Forward), preset("idft", Kind::C2R, Direction::Inverse)},
            .call = call,
            .hints = {{"axes", "cv::dft transforms both axes unless it is given DFT_ROWS."},
                      {"length", "cv::dft takes any size, and padding to getOptimalDFTSize changes the frequencies."},
                      {"packed", "cv::dft packs the spectrum of a real matrix unless it is given DFT_COMPLEX_OUTPUT."},
                      {"scale", "Neither cv::dft nor cv::idft scales unless it is given DFT_SCALE."}}};
}

} // namespace ffti::libraries::opencv
