#include "app/reader/picture.h"
#include "core/support/memory.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

namespace ffti {
namespace {

bool isWholeBmp(std::string_view bytes) {
    constexpr std::size_t headersEnd = 38;
    constexpr qint32 oldestHeaderBytes = 12;
    if (bytes.size() < headersEnd)
        return false;
    const auto word = [&](int offset) { return static_cast<double>(qFromLittleEndian<qint32>(&bytes[offset])); };
    const auto size = static_cast<double>(bytes.size());
    if (word(14) == oldestHeaderBytes)
        return word(2) <= size;
    const bool runLengths = word(30) == 1 || word(30) == 2;
    const double rowBytes = 4 * std::ceil(word(18) * qFromLittleEndian<quint16>(&bytes[28]) / 32);
    return word(10) + (runLengths ? word(34) : rowBytes * std::abs(word(22))) <= size;
}

/// Follows the blocks to the end of the first image.
bool isWholeGif(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
    const auto paletteBytes = [](unsigned flags) { return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0; };
    for (std::size_t at = 13 + paletteBytes(byte(10)); at < bytes.size(); ++at) {
        const bool isImage = bytes[at] == ',';
        at += isImage ? 11 + paletteBytes(byte(at + 9)) : 2;
        while (byte(at) != 0)
            at += 1 + byte(at);
        if (isImage)
            return at < bytes.size();
    }
    return false;
}

/// Qt fills in what a file lacks, with no error.
bool isWhole(std::string_view bytes, std::string_view format) {
    if (format == "jpeg")
        return bytes.find("\xff\xd9", bytes.rfind("\xff\xda")) != std::string_view::npos;
    if (format == "png")
        return bytes.rfind("IEND") != std::string_view::npos;
    return format == "bmp" ? isWholeBmp(bytes) : isWholeGif(bytes);
}

Array greyLevels(const QImage& image, bool isDeep) {
    ArrayBuilder<double> levels({image.height(), image.width()});
    const double step = isDeep ? 1 : 257;
    for (int row = 0; row < image.height(); ++row) {
        // A row at a time keeps memory down, and stops Qt from converting colours through a colour space.
        const QImage line = image.copy(0, row, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        const auto* pixels = reinterpret_cast<const QRgba64*>(line.constBits());
        for (int column = 0; column < image.width(); ++column) {
            const QRgba64 pixel = pixels[column];
            levels[Index{row} * image.width() + column] =
                greyOf(pixel.red() / step, pixel.green() / step, pixel.blue() / step);
        }
    }
    return levels.finish();
}

} // namespace

Picture readWithQt(std::string_view bytes, const std::string& format) {
    if (!isWhole(bytes, format))
        throw truncatedImage(std::ssize(bytes));
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    QImageReader reader(&buffer, format.c_str());
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    const bool wasTurned = reader.transformation() != QImageIOHandler::TransformationNone;
    requireMemory(16.0 * size.width() * size.height(), fmt::format("a {}x{} image", size.height(), size.width()));
    QImageReader::setAllocationLimit(0);
    const QImage image = size.isValid() ? reader.read() : QImage();
    if (image.isNull())
        throw Error("the {} image is damaged or of an unsupported kind ({}): save it again as PNG", format,
                    reader.errorString().toStdString());
    const bool isDeep = image.format() == QImage::Format_Grayscale16 || image.depth() > 32;
    return {.levels = greyLevels(image, isDeep),
            .storedType = isDeep ? "uint16" : "uint8",
            .white = isDeep ? 65535.0 : 255.0,
            .hadColour = !image.allGray(),
            .hadAlpha = image.hasAlphaChannel(),
            .wasTurned = wasTurned,
            .imageCount = reader.imageCount()};
}

} // namespace ffti
