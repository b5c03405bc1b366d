#include "core/libraries/code/numpy_code.h"

#include "core/array/half_spectrum.h"
#include "core/libraries/code/rearranging.h"
#include "core/libraries/code/syntax.h"
#include "core/libraries/code/unpacking.h"

namespace ffti::libraries {
namespace {

using namespace operation;

std::string indexed(std::string_view array, const Subscript& subscript, const Shape& shape) {
    return fmt::format("{}[{}]", array, subscriptText(subscript, rankOf(shape)));
}

std::string sliceOf(const Range& range) {
    if (range.count == 1)
        return std::to_string(range.first);
    if (range.step == 1)
        return fmt::format("{}:{}", range.first, range.last() + 1);
    // A range that descends never reaches index 0, so its end is never negative.
    return fmt::format("{}:{}:{}", range.first, range.last() + (range.step > 0 ? 1 : -1), range.step);
}

std::string blockOf(std::string_view array, const Block& block, const Shape& shape) {
    Subscript subscript;
    for (const auto& [axis, range] : block)
        subscript[axis] = sliceOf(range);
    return indexed(array, subscript, shape);
}

/// ", axis=1", or nothing where there is no other axis.
std::string axisOption(const Axes& axes, const Shape& shape) {
    if (rankOf(shape) == 1)
        return {};
    return ", axis=" + oneOrTuple(axes);
}

/// array[-k mod n] on these axes.
std::string negatedIndices(const std::string& array, const Axes& axes, const Shape& shape) {
    if (axes.empty())
        return array;
    return fmt::format("np.roll(np.flip({0}{1}), 1{1})", array, axisOption(axes, shape));
}

std::string assigned(const std::string& expression) {
    return "y = " + expression + "\n";
}

std::string linesOf(const Reshape& reshape, const Shape& /*shape*/) {
    if (rankOf(reshape.shape) == 1)
        return assigned("y.ravel()");
    return assigned(fmt::format("y.reshape({})", commaList(reshape.shape)));
}

std::string linesOf(const Transpose& transpose, const Shape& shape) {
    if (rankOf(shape) == 2)
        return assigned("y.T");
    return assigned(fmt::format("y.transpose({})", commaList(transpose.order)));
}

std::string linesOf(const Crop& crop, const Shape& shape) {
    Subscript subscript;
    for (const int axis : allAxes(rankOf(shape)))
        if (crop.shape[axis] != shape[axis])
            subscript[axis] = fmt::format(":{}", crop.shape[axis]);
    return assigned(indexed("y", subscript, shape));
}

std::string linesOf(const Scale& scale, const Shape& /*shape*/) {
    const Complex factor = scale.factor;
    if (factor.imag() == 0)
        return assigned("y" + timesFactor(factor.real(), "np.sqrt"));
    if (factor.real() == 0)
        return assigned(fmt::format("y * {}j", factor.imag()));
    return assigned(fmt::format("y * ({}{:+}j)", factor.real(), factor.imag()));
}

std::string linesOf(const Conjugate& /*conjugate*/, const Shape& /*shape*/) {
    return assigned("y.conj()");
}

std::string linesOf(const Roll& roll, const Shape& shape) {
    const Axes axes = rolledAxes(roll);
    const auto shift = shiftName(roll, shape);
    if (!shift)
        return assigned(
            fmt::format("np.roll(y, {}{})", oneOrTuple(shortestAmounts(roll, shape)), axisOption(axes, shape)));
    if (coversArray(axes, shape))
        return assigned(fmt::format("np.fft.{}(y)", *shift));
    return assigned(fmt::format("np.fft.{}(y, axes={})", *shift, oneOrTuple(axes)));
}

std::string linesOf(const Reverse& reverse, const Shape& shape) {
    return assigned(negatedIndices("y", reverse.axes, shape));
}

std::string linesOf(const HalveRange& range, const Shape& shape) {
    const std::string subscript =
        subscriptText({{range.axis, fmt::format("{}:{}", range.first, range.end)}}, rankOf(shape));
    return assigned("y.copy()") + fmt::format("y[{}] /= 2\n", subscript);
}

std::string linesOf(const Alternate& alternate, const Shape& shape) {
    std::string expression = "y";
    for (const int axis : alternate.axes) {
        expression += fmt::format(" * (-1) ** np.arange({})", shape[axis]);
        const std::vector<std::string> laterAxes(rankOf(shape) - 1 - axis, "None");
        if (!laterAxes.empty())
            expression += fmt::format("[:, {}]", commaList(laterAxes));
    }
    return assigned(expression);
}

std::string linesOf(const ReverseDigits& digits, const Shape& shape) {
    // With an axis for each digit, reversing the axes reverses the digits.
    const std::string indices = fmt::format("np.arange({}).reshape([{}] * {}).T.ravel()", shape[digits.axis],
                                            digits.radix, digitCount(digits, shape));
    return assigned(indexed("y", {{digits.axis, indices}}, shape));
}

std::string linesOf(const Stride& stride, const Shape& shape) {
    const Index length = shape[stride.axis];
    std::string indices = fmt::format("{} * np.arange({})", stride.step, length);
    if (stride.start != 0)
        indices = fmt::format("({} + {})", indices, stride.start);
    return assigned(indexed("y", {{stride.axis, fmt::format("{} % {}", indices, length)}}, shape));
}

std::string linesOf(const Take& take, const Shape& shape) {
    return assigned(indexed("y", {{take.axis, "[" + commaList(take.indices) + "]"}}, shape));
}

std::string linesOf(const ToParts& /*toParts*/, const Shape& /*shape*/) {
    return assigned("np.column_stack([y.real, y.imag]).ravel()");
}

std::string linesOf(const ToComplex& /*toComplex*/, const Shape& /*shape*/) {
    return assigned("y[0::2] + 1j * y[1::2]");
}

std::string linesOf(const RealPart& /*realPart*/, const Shape& /*shape*/) {
    return assigned("y.real");
}

std::string linesOf(const Unpack& unpack, const Shape& shape) {
    std::string code = fmt::format("p = y\ny = np.empty({}, complex)\n", oneOrTuple(unpack.transform.halfShape()));
    for (const BlockCopy& copy : copiesOf(unpack)) {
        std::string value = blockOf("p", copy.from, shape);
        if (copy.source == BlockCopy::Source::Parts)
            value += " + 1j * " + blockOf("p", copy.imaginary, shape);
        if (copy.source == BlockCopy::Source::Conjugates)
            value = blockOf("y", copy.from, shape) + ".conj()";
        code += fmt::format("{} = {}\n", blockOf("y", copy.to, shape), value);
    }
    return code;
}

std::string linesOf(const Mirror& mirror, const Shape& shape) {
    const int halved = mirror.transform.halvedAxis();
    const Index missing = mirror.transform.shape[halved] - shape[halved];
    const std::string partners = indexed("y", {{halved, fmt::format("{}:0:-1", missing)}}, shape);
    return assigned(fmt::format("np.concatenate([y, {}.conj()]{})",
                                negatedIndices(partners, mirroredAxes(mirror.transform), shape),
                                axisOption({halved}, shape)));
}

/// NumPy has no name for scaling in neither direction, but has one that leaves this direction unscaled.
Norm numpyNorm(const Transform& transform) {
    if (transform.norm != Norm::None)
        return transform.norm;
    return transform.isInverse() ? Norm::Forward : Norm::Backward;
}

} // namespace

std::string numpyExpression(const Transform& transform, std::string_view lineBreak) {
    const bool oneAxis = transform.axes.size() == 1;
    std::string call = fmt::format("np.fft.{}{}fft{}({}x", transform.isInverse() ? "i" : "",
                                   transform.isReal() ? "r" : "", oneAxis ? "" : "n", lineBreak);
    if (transform.kind == Kind::C2R) {
        Shape lengths;
        for (const int axis : transform.axes)
            lengths.push_back(transform.shape[axis]);
        call += fmt::format(", {}={}", oneAxis ? "n" : "s", oneOrTuple(lengths));
    }
    call += oneAxis ? axisOption(transform.axes, transform.shape) : ", axes=" + oneOrTuple(transform.axes);
    if (const Norm norm = numpyNorm(transform); norm != Norm::Backward)
        call += fmt::format(", norm=\"{}\"", nameOf(norm));
    return call + ")";
}

LibraryCall numpyCall(const Transform& transform) {
    return {.code = assigned(numpyExpression(transform))};
}

// A round trip through irfftn would be shorter, but on a GPU that is the very call whose result is undefined.
std::string numpyRepair(const Transform& transform) {
    const std::string indices = "[" + commaList(hermitianEdges(transform)) + "]";
    const std::string edges = indexed("x", {{transform.halvedAxis(), indices}}, transform.shape);
    const Axes axes = mirroredAxes(transform);
    if (axes.empty())
        return fmt::format("{0} = {0}.real\n", edges);
    return fmt::format("e = {0}\n{0} = (e + {1}.conj()) / 2\n", edges, negatedIndices("e", axes, transform.shape));
}

std::string numpyStep(const ConversionStep& step) {
    return std::visit([&](const auto& operation) { return linesOf(operation, step.shape); }, step.operation);
}

} // namespace ffti::libraries
