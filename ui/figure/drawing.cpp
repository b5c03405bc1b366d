#include "ui/figure/drawing.h"

#include <algorithm>
#include <span>

namespace ffti {
namespace {

bool isInView(const Panel& panel, const QRectF& area) {
    return area.right() > panel.x.range.low && area.left() < panel.x.range.high && area.bottom() > panel.y.range.low &&
           area.top() < panel.y.range.high;
}

bool showsMark(const ColourBar& bar) {
    return bar.mark && *bar.mark >= bar.axis.range.low && *bar.mark <= bar.axis.range.high;
}

/// These tell series of one colour apart.
bool isToldByShape(Glyph glyph) {
    return glyph == Glyph::Dots || glyph == Glyph::Diamond || glyph == Glyph::Cross || glyph == Glyph::Ring;
}

bool hasPoints(const Series& series) {
    return std::ranges::any_of(series.points, [](QPointF point) { return !qIsNaN(point.y()); });
}

bool explains(const LegendEntry& entry, const Panel& panel, const Content& content) {
    if (!entry.panels.isEmpty() && !entry.panels.contains(panel.id))
        return false;
    if (entry.glyph == Glyph::Pointer)
        return panel.colourBar && showsMark(*panel.colourBar);
    const QRgb colour = entry.colour.rgb();
    if (isToldByShape(entry.glyph))
        return std::ranges::any_of(
            content.series, [&](const Series& series) { return series.glyph == entry.glyph && hasPoints(series); });
    for (const Regions& regions : content.regions)
        if (regions.colour.rgb() == colour &&
            std::ranges::any_of(regions.areas, [&](const QRectF& area) { return isInView(panel, area); }))
            return true;
    if (entry.glyph == Glyph::Outline)
        return false;
    for (const Series& series : content.series)
        if (series.colour.rgb() == colour && hasPoints(series))
            return true;
    if (std::ranges::count(content.arrows, entry.colour, &Arrow::colour) > 0)
        return true;
    if (std::ranges::count(content.labels, entry.colour, &Label::colour) > 0 && entry.glyph == Glyph::Fill)
        return true;
    const std::span pixels(reinterpret_cast<const QRgb*>(content.raster.constBits()),
                           content.raster.sizeInBytes() / sizeof(QRgb));
    return entry.glyph == Glyph::Fill && std::ranges::find(pixels, colour) != pixels.end();
}

} // namespace

std::vector<Content> contentsOf(const Figure& figure, const std::vector<Canvas>& canvases) {
    std::vector<Content> contents(figure.panels.size());
    for (std::size_t i = 0; i < contents.size(); ++i)
        if (figure.panels[i].content)
            contents[i] = figure.panels[i].content(canvases[i]);
    return contents;
}

std::vector<LegendEntry> legendFor(const Figure& figure, const std::vector<Content>& contents) {
    std::vector<LegendEntry> legend;
    for (const LegendEntry& entry : figure.legend) {
        const auto saysTheSame = [&](const LegendEntry& other) {
            return other.text == entry.text && other.colour == entry.colour;
        };
        for (std::size_t i = 0; i < contents.size() && std::ranges::none_of(legend, saysTheSame); ++i)
            if (explains(entry, figure.panels[i], contents[i]))
                legend.push_back(entry);
    }
    return legend;
}

} // namespace ffti
