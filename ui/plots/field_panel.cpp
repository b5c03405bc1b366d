#include "ui/plots/field_panel.h"

#include "ui/figure/coordinates.h"
#include "ui/plots/layer.h"
#include "ui/plots/scales.h"

namespace ffti {
namespace {

bool showsEdges(const Field& field) {
    return field.scene.view.showsEdges && field.grid.isHalf();
}

void addOnce(Figure& figure, const LegendEntry& entry) {
    if (std::ranges::count(figure.legend, entry.text, &LegendEntry::text) == 0)
        figure.legend.push_back(entry);
}

} // namespace

Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity) {
    return fieldPanel(field, source, quantity, scaleOf(*field, source, quantity));
}

Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity, const ColourBar& scale) {
    const Layer layer{field, source, quantity, scale};
    Panel panel = field->grid.panel();
    if (field->grid.isLine()) {
        panel.y = scale.axis;
        constexpr double headroom = 0.04;
        const bool restsOnAxis = quantity == Quantity::Magnitude && source != Source::Ratio;
        panel.y.range = {coordinateAlong(scale.axis, restsOnAxis ? 0 : -headroom),
                         coordinateAlong(scale.axis, 1 + headroom)};
        panel.content = [layer, shown = panel.y.range](const Canvas& canvas) { return lineOf(layer, canvas, shown); };
    } else {
        panel.colourBar.emplace(scale).reducedLabel = reducedLabelOf(layer);
        panel.content = [layer](const Canvas& canvas) { return heatmapOf(layer, canvas); };
    }
    if (showsEdges(*field))
        addRegions(panel, {Glyph::Band, layer.theme().edge, field->grid.edgeAreas()});
    return panel;
}

bool isGreyPicture(const Panel& panel) {
    return panel.colourBar && panel.colourBar->map == ColourMap::Grey;
}

Panel overlayPanel(const FieldPtr& field, Quantity quantity, const ColourBar& scale) {
    Panel panel = fieldPanel(field, Source::A, quantity, scale);
    panel.content = [under = std::move(panel.content), b = Layer{field, Source::B, quantity, scale},
                     shown = panel.y.range](const Canvas& canvas) {
        Content content = under(canvas);
        Content over = lineOf(b, canvas, shown);
        // Where the two agree, A must still show: around B's line, or inside its rings. Dashes would be slow to
        // draw on a jagged line.
        for (Series& series : content.series)
            if (series.colour == b.theme().sideA && series.glyph == Glyph::Line)
                series.glyph = Glyph::WideLine;
        for (Series& series : over.series)
            if (series.glyph == Glyph::Stems)
                series.glyph = Glyph::Circle;
        std::ranges::move(over.regions, std::back_inserter(content.regions));
        std::ranges::move(over.series, std::back_inserter(content.series));
        return content;
    };
    return panel;
}

void addOverlayLegend(Figure& figure, const Scene& scene, const QStringList& panelIds) {
    const Comparison& comparison = *scene.comparison;
    figure.legend.push_back(
        {Glyph::WideLine, scene.theme.sideA, "A: " + QString::fromStdString(comparison.a.data.name), panelIds});
    figure.legend.push_back(
        {Glyph::Line, scene.theme.sideB, "B: " + QString::fromStdString(comparison.b.data.name), panelIds});
}

void addRegions(Panel& panel, Regions regions) {
    panel.content = [under = std::move(panel.content), regions = std::move(regions)](const Canvas& canvas) {
        Content content = under(canvas);
        content.regions.push_back(regions);
        return content;
    };
}

void addSeries(Panel& panel, Series series) {
    panel.content = [under = std::move(panel.content), series = std::move(series)](const Canvas& canvas) {
        Content content = under(canvas);
        content.series.push_back(series);
        return content;
    };
}

void addEdgesToLegend(Figure& figure, const Scene& scene) {
    const Transform& transform = scene.transform();
    const bool hasNyquist = transform.shape[transform.halvedAxis()] % 2 == 0;
    addOnce(figure,
            {Glyph::Band, scene.theme.edge, hasNyquist ? "Hermitian edges (DC, Nyquist)" : "Hermitian edge (DC)"});
}

void addToLegend(Figure& figure, const Field& field, bool showsPhase) {
    const Theme& theme = field.scene.theme;
    const auto add = [&](Glyph glyph, const QColor& colour, const QString& text) {
        addOnce(figure, {glyph, colour, text});
    };
    if (showsEdges(field))
        addEdgesToLegend(figure, field.scene);
    if (showsPhase)
        add(Glyph::Fill, theme.belowFloor, "too weak for a phase");
    if (field.hasMissing(Source::Difference))
        add(Glyph::Fill, theme.missing, "not given");
    if (field.norms.nonFinite > 0) {
        add(Glyph::Fill, theme.notANumber, "NaN");
        add(Glyph::Fill, theme.infinite, "infinite");
    }
}

} // namespace ffti
