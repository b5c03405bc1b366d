#include "ui/figure/figure_file.h"

#include "core/io/write.h"
#include "core/support/memory.h"
#include "ui/figure/figure_painter.h"
#include "ui/figure/png.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace ffti {
namespace {

void paintOn(QPaintDevice& device, const Figure& figure, const FigureLayout& layout, const Theme& theme) {
    QPainter painter(&device);
    paintFigure(painter, figure, layout, theme);
}

QByteArray encodePdf(const Figure& figure, const FigureLayout& layout, const Theme& theme, int dpi) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("FFT Inspector");
    pdf.setTitle(figure.title);
    pdf.setResolution(dpi);
    pdf.setPageSize(QPageSize(QSizeF(layout.size) * 72 / dpi, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintOn(pdf, figure, layout, theme);
    return buffer.data();
}

QByteArray encodeSvg(const Figure& figure, const FigureLayout& layout, const Theme& theme, int dpi) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    // Not the figure's title, which some versions of Qt would write into the XML unescaped.
    svg.setTitle("FFT Inspector figure");
    svg.setDescription("Drawn by FFT Inspector");
    svg.setResolution(dpi);
    svg.setSize(layout.size);
    svg.setViewBox(QRect({}, layout.size));
    paintOn(svg, figure, layout, theme);
    // SVG embeds no font, and a viewer without ours would fall back on a serif.
    return buffer.buffer().replace(R"(font-family="DejaVu Sans")", R"(font-family="DejaVu Sans, Verdana, sans-serif")");
}

} // namespace

Page Page::ofMillimetres(QSizeF size, int dpi, double fontPoints) {
    constexpr double pastAnyLimit = 1e9;
    return {(size * dpi / millimetresPerInch).boundedTo({pastAnyLimit, pastAnyLimit}).toSize(), dpi, fontPoints};
}

void Page::validate() const {
    if (dpi < 24 || dpi > 2400)
        throw Error("the resolution must be from 24 to 2400 dpi, not {}", dpi);
    if (!(fontPoints >= 3 && fontPoints <= 72))
        throw Error("the font size must be from 3 to 72 points, not {}", fontPoints);
    const auto what = fmt::format("a figure of {}x{} pixels", pixels.width(), pixels.height());
    if (std::min(pixels.width(), pixels.height()) < 100)
        throw Error("{} is too small to draw on: each side needs at least 100", what);
    requireMemory(8.0 * pixels.width() * pixels.height(), what);
    if (std::max(pixels.width(), pixels.height()) > 32000)
        throw Error("{} is too large: the limit is 32000 each way", what);
}

QByteArray encodeFigure(const Figure& figure, const Page& page, const Theme& theme, FigureFormat format) {
    page.validate();
    const FigureLayout layout = layOut(figure, page.pixels, figureFont(page.fontPixels()));
    if (format == FigureFormat::Png)
        return encodePng(renderFigure(figure, layout, theme), page.dpi);
    return (format == FigureFormat::Pdf ? encodePdf : encodeSvg)(figure, layout, theme, page.dpi);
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
