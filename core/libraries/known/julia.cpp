#include "core/libraries/code/one_based.h"
#include "core/libraries/fft_library.h"

#include <algorithm>

namespace ffti::libraries::julia {
namespace {

constexpr OneBasedLanguage language{.indexing = "{}[{}]",
                                    .whole = ":",
                                    .list = "[{}]",
                                    .listSeparator = "; ",
                                    .descending = "{}:-1:{}",
                                    .assignment = "{} = {}",
                                    .conjugate = "conj.({})",
                                    .realPart = "real.({})"};

/// Julia halves the first of its dims.
Axes dimsOf(const Transform& transform) {
    Axes dims = transform.axes;
    std::ranges::sort(dims);
    if (transform.isReal())
        std::stable_partition(dims.begin(), dims.end(), [&](int axis) { return axis == transform.halvedAxis(); });
    return countedFromOne(dims);
}

LibraryCall call(const Transform& transform) {
    const bool dividesByN = transform.isInverse() && transform.norm == Norm::Backward;
    std::string function = transform.isReal() ? "rfft" : "fft";
    if (transform.isInverse())
        function.insert(0, dividesByN ? "i" : "b");

    std::string arguments = "x";
    if (transform.kind == Kind::C2R)
        arguments += fmt::format(", {}", transform.shape[transform.halvedAxis()]);
    if (transform.rank() > 1)
        arguments += ", " + oneOrTuple(dimsOf(transform));
    const std::string correction = scaleCorrection(transform, dividesByN ? Norm::Backward : Norm::None);
    return {.code = fmt::format("y = {}({}){}\n", function, arguments, correction)};
}

} // namespace

FftLibrary library() {
    return {.id = "julia",
            .title = "Julia",
            .calls = {{"fft", Kind::C2C, Direction::Forward, Norm::Backward},
                      {"ifft", Kind::C2C, Direction::Inverse, Norm::Backward},
                      {"bfft", Kind::C2C, Direction::Inverse, Norm::None},
                      {"rfft", Kind::R2C, Direction::Forward, Norm::Backward, AxisRule::AllFirstHalved},
                      {"irfft", Kind::C2R, Direction::Forward, Norm::Backward, AxisRule::AllFirstHalved},
                      {"brfft", Kind::C2R, Direction::Forward, Norm::None, AxisRule::AllFirstHalved}},
            .comment = "#",
            .call = call,
            .repair = [](const Transform& transform) { return language.repair(transform); },
            .hints = {{"axes", "Without dims, Julia transforms every dimension."},
                      {"element-type", "convert changes the values' type, and reinterpret keeps their bytes."},
                      {"half-spectrum", "rfft halves the first of its dims, and fft gives every bin."},
                      {"order", "Arrays are column-major, and reshape and read! fill columns first."},
                      {"scale", "ifft and irfft divide by N; fft, rfft, bfft and brfft don't scale."},
                      {"shape", "reshape fills columns first."},
                      {"sign", "The apostrophe conjugates as it transposes, and permutedims doesn't."}}};
}

} // namespace ffti::libraries::julia
