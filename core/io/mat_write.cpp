#include "core/array/operations.h"
#include "core/io/writers.h"

#include <matio.h>

// Written directly, since matio reports success when the disk is full.
namespace ffti {
namespace {

constexpr Index maxVariableBytes = (Index{1} << 31) - 256;

std::string words(const std::vector<Index>& values) {
    std::string bytes;
    for (const Index value : values)
        for (const int shift : {0, 8, 16, 24})
            bytes += static_cast<char>(value >> shift & 255);
    return bytes;
}

struct Element {
    matio_types type;
    std::string_view bytes;

    Index padding() const { return -std::ssize(bytes) & 7; }
};

} // namespace

void writeMat(const ByteWriter& write, const Array& array) {
    if (std::ssize(array.bytes()) > maxVariableBytes)
        throw Error("the array is too large for a MAT file, whose limit is 2 GiB: save it as NPY");
    const bool single = array.precision() == Precision::Single;
    const Index partCount = array.isComplex() ? 2 : 1;
    // With the parts as the last axis, column-major order puts all real parts first.
    Shape withParts = array.shape();
    withParts.push_back(partCount);
    const Array parts = toColumnMajor(array.reinterpreted(withParts, realType(array.precision())));

    const std::string flags =
        words({Index{single ? MAT_C_SINGLE : MAT_C_DOUBLE} | (array.isComplex() ? MAT_F_COMPLEX : 0), 0});
    const std::string lengths = words(array.rank() == 1 ? Shape{array.size(), 1} : array.shape());
    std::vector<Element> elements{{MAT_T_UINT32, flags}, {MAT_T_INT32, lengths}, {MAT_T_INT8, "data"}};
    const std::size_t partBytes = parts.bytes().size() / partCount;
    for (Index part = 0; part < partCount; ++part)
        elements.push_back(
            {single ? MAT_T_SINGLE : MAT_T_DOUBLE, asChars(parts.bytes()).substr(part * partBytes, partBytes)});
    Index total = 0;
    for (const Element& element : elements)
        total += 8 + std::ssize(element.bytes) + element.padding();

    write(fmt::format("{:116}", "MATLAB 5.0 MAT-file, written by FFT Inspector") + std::string(9, '\0') + "\1IM");
    write(words({MAT_T_MATRIX, total}));
    for (const Element& element : elements) {
        write(words({element.type, std::ssize(element.bytes)}));
        write(element.bytes);
        write(std::string(element.padding(), '\0'));
    }
}

} // namespace ffti
