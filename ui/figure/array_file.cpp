#include "ui/figure/array_file.h"

#include "core/array/operations.h"
#include "core/io/source.h"
#include "core/io/write.h"

#include <QBuffer>
#include <QImage>

#include <cmath>

namespace ffti {
namespace {

QImage greyPictureOf(const Array& matrix) {
    const Array doubles = converted(matrix, ElementType::Float64);
    const auto values = doubles.values<double>();
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        throw Error("a picture can't show a value that is NaN or infinite: choose NPY");
    const auto [low, high] = std::ranges::minmax(values);
    const bool areLevels = low > -0.5 && high > 1.5 && high < 255.5;
    const auto width = static_cast<int>(matrix.shape().back());
    QImage picture(width, static_cast<int>(matrix.shape().front()), QImage::Format_Grayscale8);
    if (picture.isNull())
        throw std::bad_alloc();
    for (int row = 0; row < picture.height(); ++row)
        for (uchar* pixel = picture.scanLine(row); const double value : values.subspan(Index{row} * width, width)) {
            const double stretched = high > low ? 255 * ((value - low) / (high - low)) : 0;
            *pixel++ = static_cast<uchar>(std::lround(areLevels ? value : stretched));
        }
    return picture;
}

} // namespace

void saveArray(const std::filesystem::path& path, const Array& array, double sampleRate) {
    if (lowerCaseExtension(path) != ".png")
        return writeArray(path, array, sampleRate);
    if (array.isComplex() || array.rank() != 2)
        throw Error("a PNG file holds a real matrix, such as a picture that comes back, and this array is {} {}",
                    formatShape(array.shape()), nameOf(array.type()));
    QBuffer png;
    if (!greyPictureOf(array).save(&png, "PNG"))
        throw Error("{} is too large for a PNG file: choose NPY", formatShape(array.shape()));
    writeFileAtomically(path, png.data().toStdString());
}

} // namespace ffti
