#include "ui/plots/symmetry_figure.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/field_panel.h"
#include "ui/plots/peak_reader.h"
#include "ui/plots/scales.h"
#include "ui/plots/slices.h"
#include "ui/plots/wave_panel.h"

#include <cmath>

namespace ffti {
namespace {

/// In drawing order: thin runs are widened to be seen, and must lie on top.
constexpr std::array roles{BinRole::Implied, BinRole::Free, BinRole::Repeated, BinRole::Real};

QColor colourOf(BinRole role, const Theme& theme) {
    constexpr std::array<QRgb, 4> onLight{0x9ccbec, 0x00795a, 0xdfa8c9, 0xe2e2e4};
    constexpr std::array<QRgb, 4> onDark{0x2b6591, 0x45dbb0, 0x96527b, 0x3d3e43};
    return (theme.dark ? onDark : onLight).at(static_cast<std::size_t>(role));
}

/// The bin at the cursor, or else the lowest frequency along each axis on display.
Position chosenBin(const Scene& scene, const Grid& grid) {
    const auto& cursor = scene.view.cursor;
    if (cursor && cursor->domain == Domain::Spectrum && contains(grid.shape(), cursor->position))
        return cursor->position;
    const Plane& plane = grid.plane();
    return plane.positionAt(plane.rows.placeOf(1), plane.columns.placeOf(1));
}

std::vector<QRectF> areasOf(BinRole role, const Symmetry& symmetry, const Grid& grid) {
    const Plane& plane = grid.plane();
    std::vector<QRectF> areas;
    for (const IndexRun& rows : plane.isLine() ? std::vector{IndexRun{0, 1}} : symmetry.runsAlong(plane.rows.axis))
        for (const IndexRun& columns : symmetry.runsAlong(plane.columns.axis)) {
            const Position corner =
                plane.positionAt(plane.rows.placeOf(rows.first), plane.columns.placeOf(columns.first));
            if (symmetry.roleOf(corner) != role)
                continue;
            QRectF area = grid.areaOf(corner).value();
            area.setWidth(static_cast<double>(columns.count));
            if (!plane.isLine())
                area.setHeight(static_cast<double>(rows.count));
            areas.push_back(area);
        }
    return areas;
}

/// In pieces that leave out the middle of each cell, where its number is.
std::vector<Arrow> arrowPastNumbers(QPointF from, QPointF to, const QColor& colour) {
    const auto steps = static_cast<int>(40 * (to - from).manhattanLength());
    std::vector<Arrow> pieces;
    bool wasClear = false;
    for (int step = 0; step <= steps; ++step) {
        const QPointF point = from + (to - from) * step / steps;
        const QPointF offset = point - QPointF(std::round(point.x()), std::round(point.y()));
        const bool isClear = std::abs(offset.x()) > 0.4 || std::abs(offset.y()) > 0.22;
        if (isClear && !wasClear)
            pieces.push_back({point, point, colour, false});
        if (isClear)
            pieces.back().to = point;
        wasClear = isClear;
    }
    if (!pieces.empty())
        pieces.back().hasHead = true;
    return pieces;
}

/// `heightOf` places a bin on a line.
void linkPartner(Panel& panel, const Scene& scene, const Grid& grid, const Position& bin,
                 const std::function<double(const Position&)>& heightOf) {
    const Position partner = conjugatePartner(bin, scene.transform());
    const Plane& plane = grid.plane();
    const auto centreOf = [&](const Position& cell) {
        return QPointF(static_cast<double>(plane.columns.coordinateOf(cell[plane.columns.axis])),
                       plane.isLine() ? heightOf(cell)
                                      : static_cast<double>(plane.rows.coordinateOf(cell[plane.rows.axis])));
    };
    const QPointF from = centreOf(bin);
    const QPointF to = centreOf(partner);
    const QColor colour = scene.theme.highlight;
    panel.content = [=, under = std::move(panel.content), here = plane.contains(bin),
                     there = plane.contains(partner)](const Canvas& canvas) {
        Content content = under(canvas);
        if (!here && !there)
            return content;
        if (content.labels.empty() && from != to)
            content.arrows.push_back({from, to, colour});
        else if (from != to)
            content.arrows = arrowPastNumbers(from, to, colour);
        if (!there)
            content.series.push_back({Glyph::Cross, colour, {to}});
        else if (content.labels.empty())
            content.series.push_back({Glyph::Ring, colour, {to}});
        else // Inside the cell's border, which may be marked too.
            content.regions.push_back({Glyph::Outline, colour, {{to - QPointF(0.41, 0.38), QSizeF(0.82, 0.76)}}});
        return content;
    };
}

void markEdges(Panel& panel, const Scene& scene, const Grid& grid) {
    if (!scene.view.showsEdges)
        return;
    addRegions(panel, {Glyph::Band, scene.theme.edge, grid.edgeAreas()});
    if (const auto& hermitian = scene.comparison->hermitian) {
        const Shape half = scene.transform().halfShape();
        Regions broken{grid.isLine() ? Glyph::Band : Glyph::Outline, scene.theme.alarm, {}};
        // Inset, so that neither the edge nor the cursor covers them.
        for (const Index offset : hermitian->brokenBins)
            if (const auto area = grid.areaOf(positionOf(offset, half)))
                broken.areas.push_back(grid.isLine() ? *area : area->adjusted(0.17, 0.2, -0.17, -0.2));
        addRegions(panel, broken);
    }
}

Panel rolePanel(const Scene& scene, const Symmetry& symmetry, const Grid& grid, const Position& bin) {
    Panel panel = cellPanel(grid);
    panel.id = "free-numbers";
    panel.title = "Free numbers";
    panel.content = [=, theme = scene.theme,
                     edges = symmetry.hasRealSignal() && scene.view.showsEdges](const Canvas& canvas) {
        Content content{.series = {cellBorders(grid, canvas, theme.background)}};
        for (const BinRole role : roles)
            content.regions.push_back({Glyph::Fill, colourOf(role, theme), areasOf(role, symmetry, grid)});
        forEachLegibleCell(grid, canvas, 0.6, [&](const Position& cell, const QRectF& area) {
            const BinRole role = symmetry.roleOf(cell);
            content.labels.push_back({area, QString::number(freeNumbersOf(role)), inkOn(colourOf(role, theme))});
        });
        // Inset, or the borders between cells would cover it.
        for (const QRectF& edge : edges && !content.labels.empty() ? grid.edgeAreas() : std::vector<QRectF>())
            content.regions.push_back({Glyph::Outline, theme.edge, {edge.adjusted(0.06, 0.04, -0.06, -0.04)}});
        return content;
    };
    if (symmetry.hasRealSignal() && !grid.isLine())
        linkPartner(panel, scene, grid, bin, {});
    return panel;
}

Panel spectrumPanel(const FieldPtr& field, Quantity quantity, const Symmetry& symmetry, const Position& bin) {
    const Scene& scene = field->scene;
    ColourBar scale = scaleOf(*field, Source::A, quantity);
    if (scene.view.colourLimits && quantity != Quantity::Phase)
        scale.axis.range = *scene.view.colourLimits;
    Panel panel = fieldPanel(field, Source::A, quantity, scale);
    panel.id =
        QString("spectrum-") + std::array{"magnitude", "phase", "real", "imaginary"}.at(static_cast<int>(quantity));
    panel.title = domainTitle(scene, Domain::Spectrum, scene.view.side);
    if (!symmetry.hasRealSignal())
        return panel;
    QColor veil = colourOf(BinRole::Implied, scene.theme);
    veil.setAlphaF(field->grid.isLine() ? 0.6F : 0.4F);
    addRegions(panel, {Glyph::Fill, veil, areasOf(BinRole::Implied, symmetry, field->grid)});
    markEdges(panel, scene, field->grid);
    linkPartner(panel, scene, field->grid, bin, [&](const Position& cell) {
        const bool noise = quantity == Quantity::Phase && std::abs(field->a.values.at(cell)) <= field->noiseFloor;
        const double value = shownValue(*field, Source::A, quantity, cell);
        return noise || std::isnan(value) ? 0 : std::clamp(value, scale.axis.range.low, scale.axis.range.high);
    });
    return panel;
}

Panel signalPanel(const FieldPtr& field, Source source, Quantity quantity, SideId side) {
    const Scene& scene = field->scene;
    ColourBar scale = scaleOf(*field, source, quantity);
    // A stroke may give the signal values of either sign.
    if (field->grid.isLine()) {
        const double limit = std::max(scale.axis.range.high, -scale.axis.range.low);
        scale.axis.range = {-limit, limit};
    }
    if (scene.view.heldScale)
        scale = {scene.view.colourMap.value_or(ColourMap::Signed), {scale.axis.label, *scene.view.heldScale}};
    Panel panel = fieldPanel(field, source, quantity, scale);
    if (scene.view.heldScale && field->grid.isLine())
        panel.y.range = scale.axis.range;
    panel.id = quantity == Quantity::Imaginary ? "signal-imaginary"
               : side == scene.view.side       ? "signal"
                                               : "other-signal";
    panel.title = domainTitle(scene, Domain::Signal, side);
    return panel;
}

/// One panel; or two, for a complex signal and wherever the engines may make different signals of a half spectrum.
std::vector<Panel> signalPanels(const Scene& scene) {
    const Comparison& comparison = *scene.comparison;
    const SideId side = scene.view.side;
    if (scene.transform().kind == Kind::C2R &&
        (!comparison.agree || (comparison.hermitian && !comparison.hermitian->holds()))) {
        const FieldPtr sides = sidesField(scene);
        const auto panelOf = [&](SideId id) {
            return signalPanel(sides, id == SideId::A ? Source::A : Source::B, Quantity::Real, id);
        };
        return {panelOf(side), panelOf(otherSide(side))};
    }
    const FieldPtr signal = wholeDomainField(scene, Domain::Signal);
    std::vector panels{signalPanel(signal, Source::A, Quantity::Real, side)};
    if (!scene.transform().isReal())
        panels.emplace_back(signalPanel(signal, Source::A, Quantity::Imaginary, side)).showsTitle = false;
    return panels;
}

QString countOf(const Transform& transform, const Symmetry& symmetry) {
    const QString samples = sizeText(transform.shape);
    if (!symmetry.hasRealSignal())
        return QString("A complex signal has no symmetry: 2 × %1 bins = %2 free numbers, as in the %3 complex samples.")
            .arg(symmetry.count(BinRole::Free))
            .arg(symmetry.freeNumbers())
            .arg(samples);
    return QString("%1 bins are stored. Free numbers: 2 × %2 + %3 = %4, as in the %5 real samples.")
        .arg(sizeText(storedShape(transform, Domain::Spectrum)))
        .arg(symmetry.count(BinRole::Free))
        .arg(symmetry.count(BinRole::Real))
        .arg(symmetry.freeNumbers())
        .arg(transform.rank() > 1 ? QString("%1 = %2").arg(samples).arg(symmetry.signalNumbers()) : samples);
}

void addLegend(Figure& figure, const Scene& scene, const Symmetry& symmetry) {
    const Theme& theme = scene.theme;
    const Transform& transform = scene.transform();
    constexpr std::array names{"free (2)", "must be real (1)", "stored, not free (0)", "implied, not stored (0)"};
    for (const BinRole role : {BinRole::Free, BinRole::Real, BinRole::Repeated, BinRole::Implied})
        figure.legend.push_back({Glyph::Fill, colourOf(role, theme), names.at(static_cast<std::size_t>(role))});
    if (!symmetry.hasRealSignal())
        return;
    figure.legend.push_back({Glyph::Line, theme.highlight, "to the partner"});
    if (std::ranges::any_of(heldAxesOf(transform, scene.view), [&](int axis) { return transform.transforms(axis); }))
        figure.legend.push_back({Glyph::Cross, theme.highlight, "in the mirror slice"});
    if (!scene.view.showsEdges)
        return;
    figure.legend.push_back(
        {Glyph::Band, theme.edge, hermitianEdges(transform).size() == 2 ? "DC, Nyquist edges" : "DC edge"});
    if (const auto& hermitian = scene.comparison->hermitian; hermitian && !hermitian->holds())
        figure.legend.push_back({Glyph::Outline, theme.alarm, "breaks the symmetry"});
}

} // namespace

Figure symmetryFigure(const Scene& scene) {
    const Symmetry symmetry = symmetryOf(scene);
    const FieldPtr spectrum = wholeDomainField(scene, Domain::Spectrum);
    const Grid& grid = spectrum->grid;
    const Position bin = chosenBin(scene, grid);
    Figure figure{.title = sliceTitle(grid, wholeDomainField(scene, Domain::Signal)->grid),
                  .caption = countOf(scene.transform(), symmetry),
                  .captionPanels = {"free-numbers"}};
    const auto place = [&](Panel panel, int row, int column, int rowSpan = 1) {
        panel.row = row;
        panel.column = column;
        panel.rowSpan = rowSpan;
        figure.panels.push_back(std::move(panel));
    };

    // The first signal panel and the spectrum keep their places whatever an edit adds.
    std::vector<Panel> signal = signalPanels(scene);
    const bool twoSignals = signal.size() == 2;
    for (int row = 0; row < std::ssize(signal); ++row)
        place(signal[row], row, 0);
    for (int row = 0; const Quantity quantity : quantitiesOf(scene.view)) {
        Panel panel = spectrumPanel(spectrum, quantity, symmetry, bin);
        panel.showsTitle = row == 0;
        place(panel, row++, 1);
    }
    const Panel wave = wavePanel(scene, bin);
    place(wave, 1, twoSignals ? 2 : 0);
    if (grid.isLine() && !twoSignals) {
        figure.rowWeights = {1, 1, 0.25};
        figure.columnWeights = {1, 1.4};
        figure.panels.back().rowSpan = 2;
        figure.panels[1].x.labelled = figure.panels[2].x.labelled = false;
        place(rolePanel(scene, symmetry, grid, bin), 2, 1);
    } else {
        place(rolePanel(scene, symmetry, grid, bin), 0, 2, twoSignals ? 1 : 2);
    }

    addLegend(figure, scene, symmetry);
    if (!wave.colourBar)
        figure.legend.insert(figure.legend.end(), {{Glyph::Line, scene.theme.sideA, "cosine", {"wave"}},
                                                   {Glyph::DashedLine, scene.theme.difference, "sine", {"wave"}}});
    for (Field field : {*spectrum, *wholeDomainField(scene, Domain::Signal)}) {
        field.scene.view.showsEdges = false;
        addToLegend(figure, field, scene.view.parts == Parts::MagnitudePhase);
    }
    return figure;
}

} // namespace ffti
