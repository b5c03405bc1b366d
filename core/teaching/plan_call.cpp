#include "core/teaching/plan_call.h"

#include "core/libraries/code/numpy_code.h"
#include "core/libraries/code/syntax.h"
#include "core/teaching/c_plan_call.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

namespace ffti {
namespace {

template <typename Numbers>
std::string tupleOf(const Numbers& numbers) {
    return fmt::format("({}{})", fmt::join(numbers, ", "), numbers.size() == 1 ? "," : "");
}

std::string numpyPlanCall(const Transform& transform) {
    return fmt::format("import numpy as np\n\n# {} -> {}, row-major\nx = np.zeros({}, np.{})\n# Fill x here.\ny = {}\n",
                       formatShape(transform.inputShape()), formatShape(transform.outputShape()),
                       tupleOf(transform.inputShape()), nameOf(transform.inputType()),
                       libraries::numpyExpression(transform, "\n    "));
}

std::string matlabPlanCall(const Transform& transform) {
    const char* function = transform.isInverse() ? "ifft" : "fft";
    const char* symmetric = transform.kind == Kind::C2R ? ", 'symmetric'" : "";
    std::string call = "x";
    if (transform.rank() > 1 && std::ssize(transform.axes) == transform.rank())
        call = fmt::format("{}n(x{})", function, symmetric);
    else
        for (const int axis : transform.axes)
            call = fmt::format("{}({}, [], {}{})", function, call, axis + 1,
                               axis == transform.halvedAxis() ? symmetric : "");
    const std::string zeros =
        fmt::format("zeros({}{}{})", fmt::join(transform.shape, ", "), transform.rank() == 1 ? ", 1" : "",
                    byPrecision(transform.precision, ", 'single'", ""));
    return fmt::format("% {0} -> {0}, column-major\n{1}x = {2};\n% Fill x here.\ny = {3}{4};\n",
                       formatShape(transform.shape),
                       transform.isReal() ? "% MATLAB halves no axis: the spectrum\n% has every bin.\n" : "",
                       transform.kind == Kind::R2C ? zeros : "complex(" + zeros + ")", call,
                       libraries::scaleCorrection(transform, Norm::Backward));
}

std::string juliaPlanCall(const Transform& transform) {
    Transform halvingFirst = transform;
    std::ranges::sort(halvingFirst.axes, std::greater());
    Axes dims(halvingFirst.axes.rbegin(), halvingFirst.axes.rend());
    for (int& dim : dims)
        ++dim;
    return fmt::format(
        "using FFTW\n\n# {} -> {}, column-major\n{}x = zeros({}{}, {})\nplan = plan_{}{}fft(x, {}{})\n"
        "# Fill x here.\ny = plan * x{}\n",
        formatShape(halvingFirst.inputShape()), formatShape(halvingFirst.outputShape()),
        transform.isReal() && dims.size() > 1 ? "# Julia halves the first of the dims.\n" : "",
        transform.kind == Kind::R2C ? "Float" : "ComplexF", byPrecision(transform.precision, 32, 64),
        fmt::join(halvingFirst.inputShape(), ", "), transform.isInverse() ? "i" : "", transform.isReal() ? "r" : "",
        transform.kind == Kind::C2R ? fmt::format("{}, ", transform.shape[halvingFirst.halvedAxis()]) : "",
        tupleOf(dims), libraries::scaleCorrection(transform, Norm::Backward));
}

} // namespace

std::string planCall(const Transform& transform, Library library) {
    constexpr std::array writers{cufftPlanCall, fftwPlanCall, numpyPlanCall, matlabPlanCall, juliaPlanCall};
    return writers.at(static_cast<std::size_t>(library))(transform);
}

Layout spectrumLayoutOf(Library library) {
    return library == Library::Matlab ? Layout::Full : library == Library::Julia ? Layout::HalfFirst : Layout::Half;
}

Order orderOf(Library library) {
    return library == Library::Matlab || library == Library::Julia ? Order::ColumnMajor : Order::RowMajor;
}

} // namespace ffti
