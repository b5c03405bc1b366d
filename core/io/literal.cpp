#include "core/io/write.h"
#include "core/io/writers.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {
namespace {

class LiteralWriter {
public:
    LiteralWriter(const Array& array, Library language)
        : array_(array), language_(language), strides_(stridesOf(array.shape())) {}

    std::string numpy() const {
        constexpr std::string_view call = "np.array(";
        return fmt::format("{}{}, dtype=np.{})", call, nested(0, 0, '[', ']', call.size()), nameOf(array_.type()));
    }

    std::string c() const {
        std::string type = isSingle() ? "float" : "double";
        if (array_.isComplex() && language_ == Library::Cufft)
            type = isSingle() ? "cufftComplex" : "cufftDoubleComplex";
        else if (array_.isComplex())
            type = isSingle() ? "fftwf_complex" : "fftw_complex";
        std::string lengths;
        for (const Index length : array_.shape())
            lengths += fmt::format("[{}]", length);
        return fmt::format("{} values{} =\n    {};", type, lengths, nested(0, 0, '{', '}', 4));
    }

    std::string matlab() const {
        const std::string values = pages(array_.rank(), 0, "");
        return isSingle() ? fmt::format("single({})", values) : values;
    }

    std::string julia() const {
        const std::string type = fmt::format("{}{}", array_.isComplex() ? "ComplexF" : "Float", isSingle() ? 32 : 64);
        return pages(array_.rank(), 0, type);
    }

private:
    bool isSingle() const { return array_.precision() == Precision::Single; }
    bool isC() const { return language_ == Library::Cufft || language_ == Library::Fftw; }

    std::string number(double value) const {
        const bool isNumpy = language_ == Library::Numpy;
        if (std::isnan(value))
            return isC() ? "NAN" : isNumpy ? "np.nan" : "NaN";
        if (std::isinf(value))
            return std::string(value < 0 ? "-" : "") + (isC() ? "INFINITY" : isNumpy ? "np.inf" : "Inf");
        std::string digits = exactDigits(value, array_.precision());
        if (digits.find_first_of(".e") == std::string::npos)
            digits += ".0";
        return isC() && isSingle() ? digits + 'f' : digits;
    }

    std::string cell(Index offset) const {
        const Complex value = array_.at(offset);
        std::string real = number(value.real());
        if (!array_.isComplex())
            return real;
        if (isC())
            return fmt::format("{{{}, {}}}", real, number(value.imag()));
        // a+bi is arithmetic, which loses the sign of a zero and spreads NaN from one part to the other.
        const auto survivesSum = [](double part) { return std::isfinite(part) && (part != 0 || !std::signbit(part)); };
        if (!survivesSum(value.real()) || !survivesSum(value.imag()))
            return fmt::format("complex({}, {})", real, number(value.imag()));
        const char* unit = language_ == Library::Numpy ? "j" : language_ == Library::Julia ? "im" : "i";
        return fmt::format("{}{}{}{}", real, value.imag() < 0 ? "" : "+", number(value.imag()), unit);
    }

    /// Row-major, with a pair of brackets for each axis.
    std::string nested(int axis, Index offset, char open, char close, std::size_t indent) const {
        const bool isRow = axis == array_.rank() - 1;
        std::string text(1, open);
        for (Index i = 0; i < array_.shape()[axis]; ++i) {
            if (i > 0)
                text += isRow ? ", " : ",\n" + std::string(indent + 1, ' ');
            text += isRow ? cell(offset + i) : nested(axis + 1, offset + i * strides_[axis], open, close, indent + 1);
        }
        return text + close;
    }

    /// The first two axes as MATLAB and Julia write them, from an offset along the others.
    std::string matrix(Index offset) const {
        if (array_.rank() == 1)
            return nested(0, 0, '[', ']', 0);
        const bool isJulia = language_ == Library::Julia;
        std::string text = "[";
        for (Index row = 0; row < array_.shape()[0]; ++row)
            for (Index column = 0; column < array_.shape()[1]; ++column) {
                text += column > 0 ? (isJulia ? " " : ", ") : row > 0 ? ";\n " : "";
                text += cell(row * strides_[0] + column * strides_[1] + offset);
            }
        // One column would be a vector to Julia.
        return text + (isJulia && array_.shape()[1] == 1 ? ";;]" : "]");
    }

    /// The first `rank` axes, with a call of cat for each past the second.
    std::string pages(int rank, Index offset, const std::string& type) const {
        if (rank < 3)
            return type + matrix(offset);
        std::vector<std::string> parts;
        for (Index page = 0; page < array_.shape()[rank - 1]; ++page)
            parts.push_back(pages(rank - 1, offset + page * strides_[rank - 1], type));
        if (language_ == Library::Matlab)
            return fmt::format("cat({}, {})", rank, fmt::join(parts, ", ...\n"));
        return fmt::format("cat({}; dims={})", fmt::join(parts, ",\n"), rank);
    }

    const Array& array_;
    Library language_;
    Shape strides_;
};

} // namespace

std::string exactDigits(double value, Precision precision) {
    if (std::isnan(value))
        return "nan";
    if (precision == Precision::Double || std::isinf(value))
        return fmt::format("{}", value);
    const auto single = static_cast<float>(value);
    const std::string shortest = fmt::format("{}", single);
    return static_cast<float>(parseNumber(shortest, "a value")) == single ? shortest : fmt::format("{:.9g}", single);
}

std::string arrayLiteral(const Array& array, Library language) {
    constexpr Index maxValues = Index{1} << 22;
    if (array.size() > maxValues)
        throw Error("{} values are too many for a literal, whose limit is {}: save them as a file", array.size(),
                    maxValues);
    const LiteralWriter writer(array, language);
    switch (language) {
    case Library::Numpy:
        return writer.numpy();
    case Library::Matlab:
        return writer.matlab();
    case Library::Julia:
        return writer.julia();
    default:
        return writer.c();
    }
}

} // namespace ffti
