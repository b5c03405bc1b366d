#include "core/io/formats.h"
#include "core/support/memory.h"

#include <QBuffer>
#include <QImageReader>

namespace ffti {
namespace {

/// Qt's name for the format. Text can start with the shorter signatures, so those need their extension too.
const char* imageFormat(std::string_view start, std::string_view extension) {
    using namespace std::string_view_literals;
    if (start.starts_with("\x89PNG"))
        return "png";
    if (start.starts_with("\xff\xd8\xff"))
        return "jpeg";
    if (start.starts_with("II*\0"sv) || start.starts_with("MM\0*"sv))
        return "tiff";
    if (start.starts_with("GIF87a") || start.starts_with("GIF89a"))
        return "gif";
    if (start.starts_with("BM") && (extension == ".bmp" || !isText(start)))
        return "bmp";
    if (start.starts_with('P') && (extension == ".pgm" || extension == ".ppm" || extension == ".pbm"))
        return "ppm";
    return nullptr;
}

/// A JPEG that is cut short decodes with no error, its lower part grey.
bool hasEndMarker(std::string_view bytes, std::string_view format) {
    if (format == "jpeg")
        return bytes.find("\xff\xd9", bytes.rfind("\xff\xda")) != std::string_view::npos;
    return format != "png" || bytes.rfind("IEND") != std::string_view::npos;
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
            // Whole weights keep a grey pixel's level exact.
            levels[Index{row} * image.width() + column] =
                (299 * pixel.red() + 587 * pixel.green() + 114 * pixel.blue()) / (1000 * step);
        }
    }
    return levels.finish();
}

} // namespace

bool isImage(std::string_view start, std::string_view extension) {
    return imageFormat(start, extension) != nullptr;
}

Listing listImage(Source& source) {
    requireMemory(static_cast<double>(source.size()), "the image");
    const std::string bytes = source.peek(0, source.size());
    const char* format = imageFormat(std::string_view(bytes).substr(0, 64), source.extension());
    if (format == nullptr || !hasEndMarker(bytes, format))
        throw Error("the image is truncated: it ends at byte {} with no end marker; save or copy it again",
                    bytes.size());
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), source.size()));
    QImageReader reader(&buffer, format);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    requireMemory(16.0 * size.width() * size.height(), fmt::format("a {}x{} image", size.height(), size.width()));
    QImageReader::setAllocationLimit(0);
    const QImage image = size.isValid() ? reader.read() : QImage();
    if (image.isNull())
        throw Error("the {} image is truncated, damaged or of an unsupported kind ({}): save it again as PNG", format,
                    reader.errorString().toStdString());
    if (image.pixelFormat().typeInterpretation() == QPixelFormat::FloatingPoint)
        throw Error("the image has floating-point pixels, which would be clipped: save them as NPY");

    const bool isDeep = image.format() == QImage::Format_Grayscale16 || image.depth() > 32;
    const Array levels = greyLevels(image, isDeep);
    Entry entry{.shape = levels.shape(),
                .storedType = isDeep ? "uint16" : "uint8",
                .load = [levels] { return Dataset{levels}; },
                .notes = {fmt::format("Grey levels run from 0 to {}, with the top row first.", isDeep ? 65535 : 255)}};
    if (!image.allGray())
        entry.notes.emplace_back("Colours became grey as 0.299 R + 0.587 G + 0.114 B, unrounded.");
    if (reader.imageCount() > 1)
        entry.notes.push_back(fmt::format("Only the first of its {} images was read.", reader.imageCount()));
    return {"image", {entry}};
}

} // namespace ffti
