#include "core/libraries/code/plain_words.h"

#include "core/array/half_spectrum.h"
#include "core/libraries/code/rearranging.h"
#include "core/libraries/code/syntax.h"

#include <algorithm>
#include <span>

namespace ffti::libraries {
namespace {

using namespace operation;

constexpr std::size_t mostListedIndices = 64;

/// "0, 1 and 2"
template <typename Number>
std::string listed(const std::vector<Number>& numbers) {
    if (numbers.size() == 1)
        return std::to_string(numbers.front());
    return fmt::format("{} and {}", commaList(std::span(numbers).first(numbers.size() - 1)), numbers.back());
}

std::string axesPhrase(Axes axes) {
    std::ranges::sort(axes);
    return (axes.size() == 1 ? "axis " : "axes ") + listed(axes);
}

/// " along axis 1", or nothing where there is no other axis.
std::string along(const Axes& axes, const Shape& shape) {
    if (rankOf(shape) == 1)
        return {};
    return " along " + axesPhrase(axes);
}

/// "divided by 8" or "multiplied by 1.5", with the verbs' ending as given.
std::string scaling(double factor, std::string_view multiply, std::string_view divide) {
    const std::string operation = timesFactor(factor);
    constexpr std::string_view division = " / ";
    if (operation.empty())
        return fmt::format("{} by 1", multiply);
    return fmt::format("{} by {}", operation.starts_with(division) ? divide : multiply,
                       operation.substr(division.size()));
}

std::string wordsOf(const Reshape& reshape, const Shape& /*shape*/) {
    if (rankOf(reshape.shape) == 1)
        return "list its values in row-major order";
    return fmt::format("read its values in row-major order as {}", formatShape(reshape.shape));
}

std::string wordsOf(const Transpose& transpose, const Shape& shape) {
    if (rankOf(shape) == 2)
        return "transpose it without conjugating";
    return fmt::format("put its axes in the order ({})", commaList(transpose.order));
}

std::string wordsOf(const Crop& crop, const Shape& /*shape*/) {
    if (rankOf(crop.shape) == 1)
        return fmt::format("keep the first {} values", crop.shape.front());
    return fmt::format("keep the {} block at its start", formatShape(crop.shape));
}

std::string wordsOf(const Scale& scale, const Shape& /*shape*/) {
    const Complex factor = scale.factor;
    if (factor.imag() == 0)
        return scaling(factor.real(), "multiply it", "divide it");
    if (factor.real() == 0)
        return fmt::format("multiply it by {}i", factor.imag());
    return fmt::format("multiply it by {}{:+}i", factor.real(), factor.imag());
}

std::string wordsOf(const Conjugate& /*conjugate*/, const Shape& /*shape*/) {
    return "negate its imaginary parts";
}

std::string wordsOf(const Roll& roll, const Shape& shape) {
    Position start(shape.size());
    std::ranges::transform(roll.amounts, shape, start.begin(),
                           [](Index amount, Index length) { return wrapped(-amount, length); });
    std::string words = fmt::format("rotate it so that the value at index {} comes first", formatPosition(start));
    if (const auto shift = shiftName(roll, shape))
        words += fmt::format(" ({}{})", *shift, along(rolledAxes(roll), shape));
    return words;
}

std::string wordsOf(const Reverse& reverse, const Shape& shape) {
    return "replace y[k] by y[-k mod n]" + along(reverse.axes, shape);
}

std::string wordsOf(const HalveRange& range, const Shape& shape) {
    return fmt::format("halve the values at indices {} to {}{}", range.first, range.end - 1,
                       along({range.axis}, shape));
}

std::string wordsOf(const Alternate& alternate, const Shape& shape) {
    if (alternate.axes.size() == 1)
        return "negate the values at odd indices" + along(alternate.axes, shape);
    return fmt::format("negate the values whose indices{} have an odd sum", along(alternate.axes, shape));
}

std::string wordsOf(const ReverseDigits& digits, const Shape& shape) {
    const std::string unit = digits.radix == 2 ? "bits" : fmt::format("base-{} digits", digits.radix);
    return fmt::format("replace y[k] by y[the {} {} of k, reversed]{}", digitCount(digits, shape), unit,
                       along({digits.axis}, shape));
}

std::string wordsOf(const Stride& stride, const Shape& shape) {
    const std::string index =
        stride.start == 0 ? fmt::format("{}k", stride.step) : fmt::format("({}k + {})", stride.step, stride.start);
    return fmt::format("replace y[k] by y[{} mod {}]{}", index, shape[stride.axis], along({stride.axis}, shape));
}

std::string wordsOf(const Take& take, const Shape& shape) {
    const std::string opening = fmt::format("take its values{} in the order ", along({take.axis}, shape));
    if (take.indices.size() <= mostListedIndices)
        return opening + commaList(take.indices);
    return fmt::format("{}{}, ... (\"convert\" in the output of diagnose --json lists all {})", opening,
                       commaList(std::span(take.indices).first(8)), take.indices.size());
}

std::string wordsOf(const ToParts& /*toParts*/, const Shape& /*shape*/) {
    return "take each complex value as two real ones, its real part first";
}

std::string wordsOf(const ToComplex& /*toComplex*/, const Shape& /*shape*/) {
    return "take each two values as the real and imaginary part of one";
}

std::string wordsOf(const RealPart& /*realPart*/, const Shape& /*shape*/) {
    return "keep its real parts";
}

/// The bins of a packed row p.
std::string unpackingRule(PackedFormat format, Index length) {
    const bool even = length % 2 == 0;
    std::string parts = "p[2k-1] + i p[2k]";
    Index nyquist = length - 1;
    if (format == PackedFormat::Halfcomplex) {
        parts = fmt::format("p[k] + i p[{}-k]", length);
        nyquist = length / 2;
    } else if (format == PackedFormat::Perm && even) {
        parts = "p[2k] + i p[2k+1]";
        nyquist = 1;
    }
    const std::string last = even ? fmt::format(", X[{}] = p[{}]", length / 2, nyquist) : "";
    return fmt::format("X[0] = p[0]{} and otherwise X[k] = {}", last, parts);
}

std::string wordsOf(const Unpack& unpack, const Shape& shape) {
    const Transform& transform = unpack.transform;
    const int halved = transform.halvedAxis();
    std::string words = fmt::format("unpack its values p{} into {} bins, by {}", along({halved}, shape),
                                    halfLength(shape[halved]), unpackingRule(unpack.format, shape[halved]));
    if (unpack.format != PackedFormat::OpenCv || transform.axes.size() == 1)
        return words;
    const int other = transform.axes.front();
    return words + fmt::format(", then unpack the real values p at index {} of axis {} along axis {}, by {}, "
                               "with X[{}-k] = conj(X[k])",
                               listed(hermitianEdges(transform)), halved, other,
                               unpackingRule(PackedFormat::Pack, shape[other]), shape[other]);
}

std::string wordsOf(const Mirror& mirror, const Shape& shape) {
    return fmt::format("extend it to {} bins by X[k] = conj(X[-k mod n]){}", formatShape(mirror.transform.shape),
                       along(mirror.transform.axes, shape));
}

std::string kindPhrase(const Transform& transform) {
    const std::string logical = formatShape(transform.shape);
    const std::string half = formatShape(transform.halfShape());
    if (transform.kind == Kind::R2C)
        return fmt::format("forward DFT (exponent -i) from {} real values to {} complex bins", logical, half);
    if (transform.kind == Kind::C2R)
        return fmt::format("inverse DFT (exponent +i) from {} complex bins to {} real values", half, logical);
    if (transform.isInverse())
        return fmt::format("inverse DFT (exponent +i) of {} complex values", logical);
    return fmt::format("forward DFT (exponent -i) of {} complex values", logical);
}

} // namespace

std::string transformInWords(const Transform& transform) {
    std::string words = "the " + kindPhrase(transform);
    if (std::ssize(transform.axes) < transform.rank())
        words += fmt::format(", along {} only", axesPhrase(transform.axes));
    else if (transform.rank() > 1)
        words += transform.rank() == 2 ? ", along both axes" : ", along all axes";
    if (transform.scale() == 1)
        return words + ", unscaled";
    return words + ", with the plain sums " + scaling(transform.scale(), "multiplied", "divided");
}

std::string repairInWords(const Transform& transform) {
    std::string edges = "at index " + listed(hermitianEdges(transform));
    if (transform.rank() > 1)
        edges += fmt::format(" of axis {}", transform.halvedAxis());
    const Axes axes = mirroredAxes(transform);
    if (axes.empty())
        return "set the imaginary parts " + edges + " to 0";
    return fmt::format("in the slices {}, replace X[k] by (X[k] + conj(X[-k mod n])) / 2, where k runs along {}", edges,
                       axesPhrase(axes));
}

std::string conversionInWords(const std::vector<ConversionStep>& steps) {
    std::string words;
    for (const ConversionStep& step : steps) {
        if (!words.empty())
            words += ", then ";
        words += std::visit([&](const auto& operation) { return wordsOf(operation, step.shape); }, step.operation);
    }
    return words;
}

} // namespace ffti::libraries
