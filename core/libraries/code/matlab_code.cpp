#include "core/libraries/code/matlab_code.h"

#include "core/libraries/code/one_based.h"
#include "core/libraries/code/rearranging.h"
#include "core/libraries/code/unpacking.h"

#include <algorithm>

namespace ffti::libraries {
namespace {

using namespace operation;

constexpr OneBasedLanguage language{.indexing = "{}({})",
                                    .whole = ":",
                                    .list = "[{}]",
                                    .listSeparator = ", ",
                                    .descending = "{}:-1:{}",
                                    .assignment = "{} = {};",
                                    .conjugate = "conj({})",
                                    .realPart = "real({})"};

std::string matlabAssignment(const std::string& expression) {
    return language.assigned("y", expression);
}

std::string selected(const Subscript& subscript, const Shape& shape) {
    return matlabAssignment(language.indexed("y", subscript, rankOf(shape)));
}

/// One axis makes a column.
std::string sizesOf(const Shape& shape) {
    return commaList(shape) + (rankOf(shape) == 1 ? ", 1" : "");
}

std::string rangeOf(const Range& range) {
    if (range.count == 1)
        return std::to_string(range.first + 1);
    if (range.step == 1)
        return fmt::format("{}:{}", range.first + 1, range.last() + 1);
    return fmt::format("{}:{}:{}", range.first + 1, range.step, range.last() + 1);
}

std::string matlabBlock(std::string_view array, const Block& block, const Shape& shape) {
    Subscript subscript;
    for (const auto& [axis, range] : block)
        subscript[axis] = rangeOf(range);
    return language.indexed(array, subscript, rankOf(shape));
}

std::string axesReversed(const std::string& array, int rank) {
    if (rank == 1)
        return array;
    if (rank == 2)
        return array + ".'";
    return fmt::format("permute({}, {}:-1:1)", array, rank);
}

// reshape fills columns first, which is row-major order once the axes are reversed.
std::string matlabLines(const Reshape& reshape, const Shape& shape) {
    const Shape reversed(reshape.shape.rbegin(), reshape.shape.rend());
    const std::string filled = fmt::format("reshape({}, {})", axesReversed("y", rankOf(shape)), sizesOf(reversed));
    return matlabAssignment(axesReversed(filled, rankOf(reversed)));
}

std::string matlabLines(const Transpose& transpose, const Shape& shape) {
    if (rankOf(shape) == 2)
        return matlabAssignment("y.'");
    return matlabAssignment(fmt::format("permute(y, [{}])", commaList(countedFromOne(transpose.order))));
}

std::string matlabLines(const Crop& crop, const Shape& shape) {
    Subscript subscript;
    for (const int axis : allAxes(rankOf(shape)))
        if (crop.shape[axis] != shape[axis])
            subscript[axis] = fmt::format("1:{}", crop.shape[axis]);
    return selected(subscript, shape);
}

std::string matlabLines(const Scale& scale, const Shape& /*shape*/) {
    const Complex factor = scale.factor;
    if (factor.imag() == 0)
        return matlabAssignment("y" + timesFactor(factor.real()));
    if (factor.real() == 0)
        return matlabAssignment(fmt::format("y * {}i", factor.imag()));
    return matlabAssignment(fmt::format("y * ({}{:+}i)", factor.real(), factor.imag()));
}

std::string matlabLines(const Conjugate& /*conjugate*/, const Shape& /*shape*/) {
    return matlabAssignment("conj(y)");
}

std::string matlabLines(const Roll& roll, const Shape& shape) {
    const Axes axes = rolledAxes(roll);
    const auto shift = shiftName(roll, shape);
    if (shift && coversArray(axes, shape))
        return matlabAssignment(*shift + "(y)");

    const Shape amounts = shortestAmounts(roll, shape);
    std::string expression = "y";
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::string dimension = rankOf(shape) == 1 ? "" : fmt::format(", {}", axes[i] + 1);
        expression = shift ? fmt::format("{}({}{})", *shift, expression, dimension)
                           : fmt::format("circshift({}, {}{})", expression, amounts[i], dimension);
    }
    return matlabAssignment(expression);
}

std::string matlabLines(const Reverse& reverse, const Shape& shape) {
    return selected(language.negatedIndices(reverse.axes, shape), shape);
}

std::string matlabLines(const HalveRange& range, const Shape& shape) {
    const std::string values =
        language.indexed("y", {{range.axis, fmt::format("{}:{}", range.first + 1, range.end)}}, rankOf(shape));
    return language.assigned(values, values + " / 2");
}

std::string matlabLines(const Alternate& alternate, const Shape& shape) {
    std::string code;
    for (const int axis : alternate.axes) {
        const std::string odd = language.indexed("y", {{axis, "2:2:end"}}, rankOf(shape));
        code += language.assigned(odd, "-" + odd);
    }
    return code;
}

// With an axis for each digit, reversing the axes reverses the digits. bitrevorder would need a toolbox.
std::string matlabLines(const ReverseDigits& digits, const Shape& shape) {
    const int count = digitCount(digits, shape);
    const std::string indices =
        fmt::format("reshape(1:{}, repmat({}, 1, {}))", shape[digits.axis], digits.radix, count);
    return language.assigned("k", axesReversed(indices, count)) + selected({{digits.axis, "k(:)"}}, shape);
}

std::string matlabLines(const Stride& stride, const Shape& shape) {
    const Index length = shape[stride.axis];
    const std::string start = stride.start == 0 ? "" : fmt::format(" + {}", stride.start);
    return selected({{stride.axis, fmt::format("mod({} * (0:{}){}, {}) + 1", stride.step, length - 1, start, length)}},
                    shape);
}

std::string matlabLines(const Take& take, const Shape& shape) {
    return selected({{take.axis, "[" + commaList(countedFromOne(take.indices)) + "]"}}, shape);
}

std::string matlabLines(const ToParts& /*toParts*/, const Shape& /*shape*/) {
    return matlabAssignment("reshape([real(y(:)), imag(y(:))].', [], 1)");
}

std::string matlabLines(const ToComplex& /*toComplex*/, const Shape& /*shape*/) {
    return matlabAssignment("complex(y(1:2:end), y(2:2:end))");
}

std::string matlabLines(const RealPart& /*realPart*/, const Shape& /*shape*/) {
    return matlabAssignment("real(y)");
}

std::string matlabLines(const Unpack& unpack, const Shape& shape) {
    std::string code =
        language.assigned("p", "y") + matlabAssignment(fmt::format("zeros({})", sizesOf(unpack.transform.halfShape())));
    for (const BlockCopy& copy : copiesOf(unpack)) {
        std::string value = matlabBlock("p", copy.from, shape);
        if (copy.source == BlockCopy::Source::Parts)
            value = fmt::format("complex({}, {})", value, matlabBlock("p", copy.imaginary, shape));
        if (copy.source == BlockCopy::Source::Conjugates)
            value = fmt::format("conj({})", matlabBlock("y", copy.from, shape));
        code += language.assigned(matlabBlock("y", copy.to, shape), value);
    }
    return code;
}

std::string matlabLines(const Mirror& mirror, const Shape& /*shape*/) {
    return language.mirror(mirror.transform);
}

std::string convert(const ConversionStep& step) {
    return std::visit([&](const auto& operation) { return matlabLines(operation, step.shape); }, step.operation);
}

/// The complex transform of the array, with MATLAB's own scale.
std::string transformed(std::string array, const Transform& transform) {
    const char* function = transform.isInverse() ? "ifft" : "fft";
    if (transformsAllAxes(transform)) {
        constexpr std::array suffixes{"", "2", "n"};
        return fmt::format("{}{}({})", function, suffixes.at(transform.rank() - 1), array);
    }
    // Octave refuses a trailing dimension of length 1.
    for (const int axis : effectiveAxes(transform))
        array = fmt::format("{}({}, [], {})", function, array, axis + 1);
    return array;
}

LibraryCall call(const Transform& transform) {
    const std::string correction = scaleCorrection(transform, Norm::Backward);
    if (transform.kind == Kind::C2R) {
        // Octave's ifft has no 'symmetric'.
        const std::string inverse = fmt::format("real({}){}", transformed("y", transform), correction);
        return {.code = matlabAssignment("x") + language.mirror(transform) + matlabAssignment(inverse)};
    }
    std::string code = matlabAssignment(transformed("x", transform) + correction);
    if (transform.outputShape() != transform.shape)
        code += matlabLines(Crop{transform.outputShape()}, transform.shape);
    return {.code = code};
}

std::vector<CallPreset> calls() {
    using Variant = std::pair<std::string, AxisRule>;
    std::vector<CallPreset> presets;
    for (const auto& [suffix, rule] :
         {Variant{"", AxisRule::FirstLongerThanOne}, {"2", AxisRule::FirstTwo}, {"n", AxisRule::All}}) {
        presets.push_back({"fft" + suffix, Kind::C2C, Direction::Forward, Norm::Backward, rule});
        presets.push_back({"ifft" + suffix, Kind::C2C, Direction::Inverse, Norm::Backward, rule});
    }
    return presets;
}

} // namespace

FftLibrary matlabLike(std::string id, std::string title) {
    return {.id = std::move(id),
            .title = std::move(title),
            .calls = calls(),
            .comment = "%",
            .call = call,
            .repair = [](const Transform& transform) { return language.repair(transform); },
            .convert = convert,
            .hints = {{"axes", "fft of a matrix transforms each column only."},
                      {"element-type", "double and single convert values, and typecast doesn't."},
                      {"half-spectrum", "fft gives every bin, and ifft takes every bin."},
                      {"length", "A length after x cuts or pads the input."},
                      {"order", "Arrays are column-major, and reshape and fread fill columns first."},
                      {"scale", "fft doesn't scale, and ifft divides by N."},
                      {"shape", "reshape fills columns first."},
                      {"sign", "The apostrophe conjugates as it transposes, and .' doesn't."}}};
}

} // namespace ffti::libraries
