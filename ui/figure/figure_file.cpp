#include "ui/figure/figure_file.h"

#include "core/io/write.h"
#include "core/support/memory.h"
#include "ui/figure/drawing.h"
#include "ui/figure/gui_thread.h"
#include "ui/figure/png.h"
#include "ui/figure/text.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace ffti {
namespace {

std::string describe(const Page& page) {
    return fmt::format("a figure of {}x{} pixels", page.pixels.width(), page.pixels.height());
}

QByteArray encodePdf(const PageDrawing& drawing, const Page& page) {
    QBuffer buffer;
    if (!buffer.open(QIODevice::WriteOnly))
        throw Error("the PDF can't be written to memory");
    QPdfWriter pdf(&buffer);
    pdf.setCreator("FFT Inspector");
    pdf.setTitle(drawing.figure().title);
    pdf.setResolution(page.dpi);
    pdf.setPageSize(QPageSize(QSizeF(page.pixels) * 72 / page.dpi, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    drawing.paint(pdf);
    return buffer.data();
}

QByteArray encodeSvg(const PageDrawing& drawing, const Page& page) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    // Not the figure's title, which some versions of Qt would write into the XML unescaped.
    svg.setTitle("FFT Inspector figure");
    svg.setDescription("Drawn by FFT Inspector");
    svg.setResolution(page.dpi);
    svg.setSize(page.pixels);
    svg.setViewBox(QRect({}, page.pixels));
    drawing.paint(svg);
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
    const std::string what = describe(*this);
    if (std::min(pixels.width(), pixels.height()) < 100)
        throw Error("{} is too small to draw on: each side needs at least 100", what);
    requireMemory(8.0 * pixels.width() * pixels.height(), what);
    if (std::max(pixels.width(), pixels.height()) > 32000)
        throw Error("{} is too large: the limit is 32000 each way", what);
}

PageDrawing::PageDrawing(Figure figure, const Page& page, const Theme& theme)
    : figure_(std::move(figure)), page_(page) {
    // The page, and up to a page's worth of peaks and rasters for its panels.
    constexpr double bytesPerPixel = 4 + 8 + 40;
    requireMemory(bytesPerPixel * page.pixels.width() * page.pixels.height(), describe(page));
    const auto layOut = [&] {
        std::vector<Canvas> canvases;
        runOnGuiThread([&] {
            if (!chart_)
                chart_.reset(new Chart); // NOLINT(modernize-make-unique): it has a deleter of its own
            chart_->setFigure(figure_, theme, figureFont(page.fontPixels(), page.fontFamily), page.pixels);
            canvases = chart_->canvases();
        });
        return canvases;
    };
    const std::vector<Canvas> canvases = layOut();
    std::vector<Content> contents = contentsOf(figure_, canvases);
    if (std::vector<LegendEntry> legend = legendFor(figure_, contents); legend != figure_.legend) {
        figure_.legend = std::move(legend);
        if (const std::vector<Canvas> larger = layOut(); larger != canvases)
            contents = contentsOf(figure_, larger);
    }
    runOnGuiThread([&] {
        chart_->setContents(contents);
        fontPixels_ = chart_->em();
        for (std::size_t i = 0; i < contents.size(); ++i)
            places_.push_back(chart_->placeOf(i));
    });
}

void PageDrawing::ChartDeleter::operator()(Chart* chart) const {
    runOnGuiThread([chart] { delete chart; });
}

void PageDrawing::paint(QPaintDevice& device) const {
    runOnGuiThread([&] { chart_->paint(device); });
}

QImage PageDrawing::image() const {
    QImage image(page_.pixels, QImage::Format_RGB32);
    if (image.isNull())
        throw Error("{} can't be made: choose another size", describe(page_));
    paint(image);
    return image;
}

QByteArray encodeFigure(const Figure& figure, const Page& page, const Theme& theme, FigureFormat format) {
    page.validate();
    const PageDrawing drawing(figure, page, theme);
    if (format == FigureFormat::Png)
        return encodePng(drawing.image(), page.dpi);
    return format == FigureFormat::Pdf ? encodePdf(drawing, page) : encodeSvg(drawing, page);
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
