#include "ui/figure/figure_file.h"

#include "core/io/write.h"
#include "core/support/memory.h"
#include "ui/figure/figure_painter.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace ffti {
namespace {

constexpr double millimetresPerInch = 25.4;

void paintOn(QPaintDevice& device, const Figure& figure, const FigureLayout& layout, const Theme& theme) {
    QPainter painter(&device);
    paintFigure(painter, figure, layout, theme);
}

void writePng(QBuffer& buffer, QImage image, int dpi) {
    const auto dotsPerMetre = static_cast<int>(std::lround(dpi * 1000 / millimetresPerInch));
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    QImageWriter writer(&buffer, "png");
    // Zlib's level 1. Its default takes longer than the transforms do, for files a tenth smaller.
    writer.setCompression(15);
    if (!writer.write(image))
        throw Error("the PNG can't be encoded: {}", writer.errorString().toStdString());
}

} // namespace

void Page::validate() const {
    if (dpi < 24 || dpi > 2400)
        throw Error("the resolution must be from 24 to 2400 dpi, not {}", dpi);
    if (!(fontPoints >= 3 && fontPoints <= 72))
        throw Error("the font size must be from 3 to 72 points, not {}", fontPoints);
    const auto what = fmt::format("a figure of {}x{} pixels", pixels.width(), pixels.height());
    if (std::min(pixels.width(), pixels.height()) < 100)
        throw Error("{} is too small to draw on: each side needs at least 100", what);
    requireMemory(4.0 * pixels.width() * pixels.height(), what);
    if (std::max(pixels.width(), pixels.height()) > 32000)
        throw Error("{} is too large: the limit is 32000 each way", what);
}

QByteArray encodeFigure(const Figure& figure, const Page& page, const Theme& theme, FigureFormat format) {
    page.validate();
    const FigureLayout layout = layOut(figure, page.pixels, figureFont(page.fontPixels()));
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    if (format == FigureFormat::Png) {
        writePng(buffer, renderFigure(figure, layout, theme), page.dpi);
    } else if (format == FigureFormat::Pdf) {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("FFT Inspector");
        pdf.setTitle(figure.title);
        pdf.setResolution(page.dpi);
        pdf.setPageSize(QPageSize(QSizeF(page.pixels) / page.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOn(pdf, figure, layout, theme);
    } else {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        // Qt writes the title into the XML as it is.
        svg.setTitle(figure.title.isEmpty() ? "FFT Inspector" : figure.title.toHtmlEscaped());
        svg.setDescription("Drawn by FFT Inspector");
        svg.setResolution(page.dpi);
        svg.setSize(page.pixels);
        svg.setViewBox(QRect({}, page.pixels));
        paintOn(svg, figure, layout, theme);
    }
    return bytes;
}

std::optional<FigureFormat> figureFormatOf(const std::filesystem::path& path) {
    const std::string extension = QString::fromStdString(path.extension()).toLower().toStdString();
    for (const auto& [format, name] : namesOf(FigureFormat{}))
        if (extension == "." + std::string(name))
            return format;
    return std::nullopt;
}

void writeFigure(const std::filesystem::path& path, const Figure& figure, const Page& page, const Theme& theme) {
    const auto format = figureFormatOf(path);
    if (!format)
        throw Error("{} names no figure format: end it in one of {}", path.string(), allNames<FigureFormat>());
    const QByteArray bytes = encodeFigure(figure, page, theme, *format);
    writeFileAtomically(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace ffti
