#pragma once

#include "ui/figure/chart.h"

#include <filesystem>

namespace ffti {

enum class FigureFormat { Png, Pdf, Svg };
constexpr auto namesOf(FigureFormat) {
    using enum FigureFormat;
    return std::to_array<Named<FigureFormat>>({{Png, "png"}, {Pdf, "pdf"}, {Svg, "svg"}});
}

inline constexpr double millimetresPerInch = 25.4;

struct Page {
    QSize pixels{1600, 1000};
    /// With the pixels it gives the physical size; in PDF and SVG it is the resolution of the heatmaps.
    int dpi = 100;
    double fontPoints = 10;
    /// Empty for the usual one.
    QString fontFamily;

    static Page ofMillimetres(QSizeF size, int dpi, double fontPoints);

    QSizeF millimetres() const { return QSizeF(pixels) * millimetresPerInch / dpi; }
    double fontPixels() const { return fontPoints * dpi / 72; }
    /// Throws an Error if it is too small to draw on, or past the limits.
    void validate() const;
};

/// A figure that is laid out for a page, with its contents made. Any thread may use it: only the layout and the
/// painting take the GUI thread's time.
class PageDrawing {
public:
    /// Throws an Error if it won't fit in memory.
    PageDrawing(Figure figure, const Page& page, const Theme& theme);
    PageDrawing(const PageDrawing&) = delete;
    PageDrawing& operator=(const PageDrawing&) = delete;

    /// Its legend lists only what is drawn.
    const Figure& figure() const { return figure_; }
    const std::vector<PanelPlace>& places() const { return places_; }
    /// Smaller than the page's where that didn't fit.
    double fontPixels() const { return fontPixels_; }

    void paint(QPaintDevice& device) const;
    QImage image() const;

private:
    struct ChartDeleter {
        void operator()(Chart* chart) const;
    };

    Figure figure_;
    Page page_;
    std::vector<PanelPlace> places_;
    double fontPixels_ = 0;
    std::unique_ptr<Chart, ChartDeleter> chart_;
};

QByteArray encodeFigure(const Figure& figure, const Page& page, const Theme& theme, FigureFormat format);

/// Nothing if the extension names no figure format.
std::optional<FigureFormat> figureFormatOf(const std::filesystem::path& path);

/// In the format that the extension names. Atomic.
void writeFigure(const std::filesystem::path& path, const Figure& figure, const Page& page, const Theme& theme);

} // namespace ffti
