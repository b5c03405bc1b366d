#include "core/io/writers.h"

namespace ffti {

void writeCsv(const ByteWriter& write, const Array& array) {
    constexpr std::size_t pieceBytes = 1 << 20;
    const bool isColumn = array.rank() == 1;
    const Index width = isColumn ? 1 : array.shape().back();
    const Index pageSize = array.rank() > 2 ? width * array.shape().end()[-2] : array.size();
    std::string text = isColumn && array.isComplex() ? "re,im\n" : "";
    for (Index i = 0; i < array.size(); ++i) {
        if (i > 0 && i % pageSize == 0)
            text += '\n';
        const Complex value = array.at(i);
        text += exactDigits(value.real(), array.precision());
        if (array.isComplex()) {
            const std::string imaginary = exactDigits(value.imag(), array.precision());
            text += isColumn ? "," + imaginary : (imaginary.starts_with('-') ? "" : "+") + imaginary + 'j';
        }
        text += (i + 1) % width == 0 ? '\n' : ',';
        if (text.size() >= pieceBytes) {
            write(text);
            text.clear();
        }
    }
    write(text);
}

} // namespace ffti
