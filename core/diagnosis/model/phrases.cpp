#include "core/diagnosis/model/phrases.h"

#include "core/support/text.h"

namespace ffti::causes {
namespace {

constexpr Index mostHighlighted = 4000;

std::string cufftCall(const Transform& transform) {
    constexpr std::array singles{"C2C", "R2C", "C2R"};
    constexpr std::array doubles{"Z2Z", "D2Z", "Z2D"};
    const char* type =
        (transform.precision == Precision::Single ? singles : doubles)[static_cast<std::size_t>(transform.kind)];
    if (transform.axes == allAxes(transform.rank()))
        return fmt::format("cufftPlan{}d(&plan, {}, CUFFT_{}{})", transform.rank(), commaList(transform.shape), type,
                           transform.rank() == 1 ? ", 1" : "");
    return fmt::format("cufftPlanMany with CUFFT_{}", type);
}

std::string fftwCall(const Transform& transform) {
    const char* prefix = transform.precision == Precision::Single ? "fftwf" : "fftw";
    const std::string kind = transform.isReal() ? "_" + nameOf(transform.kind) : "";
    const char* sign = transform.isReal() ? "" : transform.isInverse() ? "FFTW_BACKWARD, " : "FFTW_FORWARD, ";
    if (transform.axes == allAxes(transform.rank()))
        return fmt::format("{}_plan_dft{}_{}d({}, in, out, {}FFTW_ESTIMATE)", prefix, kind, transform.rank(),
                           commaList(transform.shape), sign);
    return fmt::format("{}_plan_guru_dft{}", prefix, kind);
}

/// What an advanced planner must be told.
std::string stridesPhrase(const Transform& transform) {
    if (transform.axes == allAxes(transform.rank()))
        return {};
    Shape lengths;
    Shape inputStrides;
    Shape outputStrides;
    for (const int axis : transform.axes) {
        lengths.push_back(transform.shape[axis]);
        inputStrides.push_back(stridesOf(transform.inputShape())[axis]);
        outputStrides.push_back(stridesOf(transform.outputShape())[axis]);
    }
    return fmt::format(", n = {{{}}}, strides {{{}}} in and {{{}}} out, and a batch of {}", commaList(lengths),
                       commaList(inputStrides), commaList(outputStrides),
                       elementCount(transform.shape) / transform.length());
}

std::string numpyCall(const Transform& transform, const std::string& name) {
    Shape lengths;
    for (const int axis : transform.axes)
        lengths.push_back(transform.shape[axis]);
    const bool sized = transform.kind == Kind::C2R;
    if (transform.axes.size() == 1)
        return fmt::format("np.fft.{}(x{}, axis={})", name, sized ? ", n=" + commaList(lengths) : "",
                           transform.axes[0]);
    return fmt::format("np.fft.{}n(x{}, axes=({}))", name, sized ? ", s=(" + commaList(lengths) + ")" : "",
                       commaList(transform.axes));
}

std::string matlabCall(const Transform& transform) {
    const char* name = transform.isInverse() ? "ifft" : "fft";
    if (std::ssize(transform.axes) == transform.rank())
        return fmt::format("{}{}(x)", name, std::array{"", "2", "n"}[transform.rank() - 1]);
    std::string call = "x";
    for (const int axis : transform.axes)
        call = fmt::format("{}({}, [], {})", name, call, axis + 1);
    return call;
}

std::string juliaCall(const Transform& transform, const std::string& name) {
    // Julia halves the first dimension listed.
    const Axes dims(transform.axes.rbegin(), transform.axes.rend());
    const std::string length =
        transform.kind == Kind::C2R ? fmt::format(", {}", transform.shape[transform.halvedAxis()]) : "";
    return fmt::format("{}(x{}, {})", name, length,
                       dims.size() == 1 ? commaList(dims, 1) : "(" + commaList(dims, 1) + ")");
}

} // namespace

std::string axesPhrase(AxisSet axes) {
    std::vector<std::string> numbers;
    for (const int axis : axesIn(axes))
        numbers.push_back(std::to_string(axis));
    return (numbers.size() == 1 ? "axis " : "axes ") + listed(numbers);
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i)
        text.append(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ").append(items[i]);
    return text;
}

std::string counted(Index count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string commaList(const Shape& values, Index offset) {
    std::string text;
    for (const Index value : values)
        text.append(text.empty() ? "" : ", ").append(std::to_string(value + offset));
    return text;
}

std::string commaList(const Axes& axes, Index offset) {
    return commaList(Shape(axes.begin(), axes.end()), offset);
}

std::string formatValue(Complex value) {
    constexpr int digits = 6;
    return std::abs(value.imag()) <= 1e-6 * std::abs(value.real()) ? fmt::format("{:.{}g}", value.real(), digits)
                                                                   : formatComplex(value, digits);
}

std::string formatCell(Index offset, const Shape& shape) {
    return offset < elementCount(shape) ? formatPosition(positionOf(offset, shape)) : std::to_string(offset);
}

Fixes callsFor(const Transform& transform) {
    const std::string name = fmt::format("{}{}fft", transform.isInverse() ? "i" : "", transform.isReal() ? "r" : "");
    const std::string strides = stridesPhrase(transform);
    return {cufftCall(transform) + strides, fftwCall(transform) + strides, numpyCall(transform, name),
            matlabCall(transform), juliaCall(transform, name)};
}

Fixes joined(const Fixes& first, const Fixes& second) {
    return {first.cufft + second.cufft, first.fftw + second.fftw, first.numpy + second.numpy,
            first.matlab + second.matlab, first.julia + second.julia};
}

Fixes framed(std::string_view opening, const Fixes& middle, std::string_view ending) {
    Fixes fixes = middle;
    for (std::string* text : {&fixes.cufft, &fixes.fftw, &fixes.numpy, &fixes.matlab, &fixes.julia})
        text->insert(0, opening).append(ending);
    return fixes;
}

Fixes fixesOf(const std::string& c, std::string numpy, std::string matlab, std::string julia) {
    return {c, c, std::move(numpy), std::move(matlab), std::move(julia)};
}

std::vector<Index> thinned(std::vector<Index> cells) {
    const Index count = std::ssize(cells);
    if (count > mostHighlighted) {
        for (Index i = 0; i < mostHighlighted; ++i)
            cells[i] = cells[i * count / mostHighlighted];
        cells.resize(mostHighlighted);
    }
    return cells;
}

std::vector<Index> cellRange(Index first, Index end) {
    std::vector<Index> cells(std::clamp<Index>(end - first, 0, mostHighlighted));
    for (Index i = 0; i < std::ssize(cells); ++i)
        cells[i] = first + i * (end - first) / std::ssize(cells);
    return cells;
}

} // namespace ffti::causes
