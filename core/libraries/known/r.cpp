#include "core/array/operations.h"
#include "core/libraries/code/one_based.h"
#include "core/libraries/fft_library.h"

#include <algorithm>

namespace ffti::libraries::r {
namespace {

constexpr OneBasedLanguage language{.indexing = "{}[{}]",
                                    .whole = "",
                                    .list = "c({})",
                                    .listSeparator = ", ",
                                    .descending = "{}:{}",
                                    .assignment = "{} <- {}",
                                    .conjugate = "Conj({})",
                                    .realPart = "Re({})"};

/// The unscaled complex transform of the array.
std::string transformed(std::string_view array, const Transform& transform) {
    const char* inverse = transform.isInverse() ? ", inverse = TRUE" : "";
    if (transformsAllAxes(transform))
        return fmt::format("fft({}{})", array, inverse);
    if (transform.rank() == 2 && transform.transforms(0))
        return fmt::format("mvfft({}{})", array, inverse);
    if (transform.rank() == 2)
        return fmt::format("t(mvfft(t({}){}))", array, inverse);

    // apply puts the axes that it loops over last, and flattens the others.
    Axes order = allAxes(transform.rank());
    const auto batch =
        std::stable_partition(order.begin(), order.end(), [&](int axis) { return transform.transforms(axis); });
    Shape moved;
    for (const int axis : order)
        moved.push_back(transform.shape[axis]);
    return fmt::format("aperm(array(apply({}, c({}), fft{}), c({})), c({}))", array,
                       commaList(countedFromOne(Axes(batch, order.end()))), inverse, commaList(moved),
                       commaList(countedFromOne(inverseOrder(order))));
}

/// The subscripts of the half spectrum within the full one.
std::string storedHalf(const Transform& transform) {
    const int halved = transform.halvedAxis();
    return subscriptText({{halved, fmt::format("1:{}", halfLength(transform.shape[halved]))}}, transform.rank(), "");
}

LibraryCall call(const Transform& transform) {
    const std::string correction = scaleCorrection(transform, Norm::None);
    if (transform.kind == Kind::C2R)
        return {.code = fmt::format("y <- array(0i, c({}))\ny[{}] <- x\n{}y <- Re({}){}\n", commaList(transform.shape),
                                    storedHalf(transform), language.mirror(transform), transformed("y", transform),
                                    correction)};
    std::string result = transformed("x", transform);
    if (transform.kind == Kind::R2C)
        result += fmt::format("[{}{}]", storedHalf(transform), transform.rank() > 1 ? ", drop = FALSE" : "");
    return {.code = language.assigned("y", result + correction)};
}

} // namespace

FftLibrary library() {
    return {.id = "r",
            .title = "R",
            .calls = {{"fft"}, {.name = "mvfft", .axisRule = AxisRule::First}},
            .comment = "#",
            .call = call,
            .repair = [](const Transform& transform) { return language.repair(transform); },
            .hints = {{"axes", "fft transforms every dimension of an array, and mvfft each column."},
                      {"half-spectrum", "fft gives every bin, and takes every bin."},
                      {"order", "Arrays are column-major, and matrix and array fill columns first."},
                      {"scale", "R's fft scales in neither direction."},
                      {"shape", "matrix and array fill columns first."}}};
}

} // namespace ffti::libraries::r
