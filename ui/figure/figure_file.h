#pragma once

#include "ui/figure/figure.h"
#include "ui/figure/theme.h"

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

    static Page ofMillimetres(QSizeF size, int dpi, double fontPoints);

    QSizeF millimetres() const { return QSizeF(pixels) * millimetresPerInch / dpi; }
    double fontPixels() const { return fontPoints * dpi / 72; }
    /// Throws an Error if it is too small to draw on, or past the limits.
    void validate() const;
};

QByteArray encodeFigure(const Figure& figure, const Page& page, const Theme& theme, FigureFormat format);

/// Nothing if the extension names no figure format.
std::optional<FigureFormat> figureFormatOf(const std::filesystem::path& path);

/// In the format that the extension names. Atomic.
void writeFigure(const std::filesystem::path& path, const Figure& figure, const Page& page, const Theme& theme);

} // namespace ffti
