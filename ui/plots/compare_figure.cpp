#include "ui/plots/compare_figure.h"

#include "core/experiment/difference_spectrum.h"
#include "ui/plots/detail_panels.h"
#include "ui/plots/field_panel.h"
#include "ui/plots/peak_reader.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/scales.h"

namespace ffti {
namespace {

std::vector<Quantity> rowsFor(bool complex, const ViewState& view) {
    const auto both = quantitiesOf(view);
    return complex ? std::vector(both.begin(), both.end()) : std::vector{Quantity::Real};
}

void markHighlight(Panel& panel, const Field& field, std::vector<Index> Highlight::*cells) {
    if (const auto& highlight = field.scene.view.highlight)
        addRegions(panel, {field.grid.isLine() ? Glyph::Band : Glyph::Outline, field.scene.theme.highlight,
                           field.grid.areasOf((*highlight).*cells)});
}

FieldPtr inputField(const Scene& scene) {
    return arrayField(scene, "input", inputDomain(scene.transform()), *scene.comparison->input);
}

Panel inputPanel(const FieldPtr& field, Quantity quantity) {
    const Scene& scene = field->scene;
    Panel panel = fieldPanel(field, Source::A, quantity);
    panel.id = panelIdOf("input", quantity);
    panel.title = "Input";
    if (const auto& hermitian = scene.comparison->hermitian; hermitian && scene.view.showsEdges)
        addRegions(panel, {field->grid.isLine() ? Glyph::Band : Glyph::Outline, scene.theme.alarm,
                           field->grid.areasOf(hermitian->brokenBins)});
    markHighlight(panel, *field, &Highlight::inputCells);
    return panel;
}

QString nameOfPart(Quantity quantity) {
    constexpr std::array names{"magnitude", "phase", "real part", "imaginary part"};
    return names.at(static_cast<std::size_t>(quantity));
}

bool isOverlaid(const Field& field) {
    return field.scene.view.overlay && field.grid.isLine();
}

/// With the user's limits, where they apply.
ColourBar shownScale(const Field& field, Source source, Quantity quantity) {
    ColourBar scale = scaleOf(field, source, quantity);
    const auto& limits = field.scene.view.colourLimits;
    if (limits && field.name == "sides" && source != Source::Difference && quantity != Quantity::Phase)
        scale.axis.range = *limits;
    return scale;
}

void addToleranceToLegend(Figure& figure, const Field& field) {
    const Glyph glyph = field.grid.isLine() ? Glyph::DashedLine : Glyph::Pointer;
    figure.legend.push_back(
        {glyph, field.scene.theme.highlight, "tolerance", {"difference-magnitude", "difference-spectrum"}});
}

/// Appends a row for each quantity, with a column each for A, B and their difference. Overlaid, B is in A's.
void addPair(Figure& figure, const FieldPtr& field, const std::vector<Quantity>& rows,
             const std::array<QString, 3>& titles, int firstColumn) {
    std::vector sources{Source::A, Source::B, Source::Difference};
    if (isOverlaid(*field))
        std::erase(sources, Source::B);
    else if (field->scene.view.flipped)
        std::swap(sources[0], sources[1]);
    QStringList overlaidIds;
    for (int row = 0; row < std::ssize(rows); ++row)
        for (int column = 0; column < std::ssize(sources); ++column) {
            const Source source = sources[column];
            const auto which = static_cast<std::size_t>(source);
            const ColourBar scale = shownScale(*field, source, rows[row]);
            const bool holdsBoth = isOverlaid(*field) && source == Source::A;
            Panel panel =
                holdsBoth ? overlayPanel(field, rows[row], scale) : fieldPanel(field, source, rows[row], scale);
            panel.id = panelIdOf(std::array{"a", "b", "difference"}.at(which), rows[row]);
            panel.title = holdsBoth ? "A and B" : titles.at(which);
            panel.row = row;
            panel.column = firstColumn + column;
            panel.showsColourBar = column > 0;
            panel.x.labelled = row + 1 == std::ssize(rows);
            panel.y.labelled = column == 0 || (source == Source::Difference && field->grid.isLine());
            panel.showsTitle = row == 0;
            if (holdsBoth)
                overlaidIds.append(panel.id);
            figure.panels.push_back(std::move(panel));
        }
    if (!overlaidIds.isEmpty())
        addOverlayLegend(figure, field->scene, overlaidIds);
    addToLegend(figure, *field, rows.back() == Quantity::Phase);
    if (rows.front() == Quantity::Magnitude)
        addToleranceToLegend(figure, *field);
}

void markWorstCell(Figure& figure, Panel& panel, const Field& field, Quantity quantity) {
    const Position worst = positionOf(field.norms.worstOffset, field.grid.shape());
    const auto area = field.grid.areaOf(worst);
    if (!area || field.scene.comparison->agree || field.norms.worstError == 0)
        return;
    const double y = field.grid.isLine() ? shownValue(field, Source::Difference, quantity, worst) : area->center().y();
    panel.content = [under = std::move(panel.content),
                     ring = Series{Glyph::Ring, field.scene.theme.alarm, {{area->center().x(), y}}}, cell = *area,
                     theme = field.scene.theme](const Canvas& canvas) {
        Content content = under(canvas);
        // A ring would cover the number in a labelled cell.
        if (content.labels.empty())
            content.series.push_back(ring);
        else
            content.regions.push_back({Glyph::Outline, theme.alarm, {cell}});
        return content;
    };
    for (const Glyph glyph : {Glyph::Ring, Glyph::Outline})
        figure.legend.push_back({glyph, field.scene.theme.alarm, "largest difference", {panel.id}});
}

Panel differenceSpectrumPanel(const Field& sides) {
    const Scene& scene = sides.scene;
    Panel panel;
    if (sides.norms.nonFinite > 0) {
        panel = Grid(scene.transform(), scene.view, Domain::Spectrum, scene.transform().halfShape()).panel();
        panel.content = [](const Canvas&) {
            return Content{.message = "It needs every value of A and B, and finite."};
        };
    } else {
        const Array spectrum =
            scene.cache->get("difference spectrum", 0, [&] { return differenceSpectrum(*scene.comparison); });
        const auto field =
            std::make_shared<Field>(*arrayField(scene, "residual", Domain::Spectrum, {spectrum, {}, {}}));
        field->reference = sides.reference;
        ColourBar scale = errorScale(sides, field->norms.peak);
        scale.axis.label = scene.view.decibels ? "magnitude (dB)" : "magnitude";
        panel = fieldPanel(field, Source::A, Quantity::Magnitude, scale);
    }
    panel.id = "difference-spectrum";
    panel.title = "Spectrum of A − B";
    panel.row = 1;
    return panel;
}

/// A real result leaves the second row free for the half spectrum that it came from.
void addSpectrumRow(Figure& figure, const Field& sides) {
    const Scene& scene = sides.scene;
    Panel residual = differenceSpectrumPanel(sides);
    residual.columnSpan = figure.gridSize().width();
    if (scene.comparison->input) {
        const FieldPtr input = inputField(scene);
        for (int column = 0; const Quantity quantity : quantitiesOf(scene.view)) {
            Panel& panel = figure.panels.emplace_back(inputPanel(input, quantity));
            panel.title += ", " + nameOfPart(quantity);
            panel.row = 1;
            panel.column = column++;
            panel.y.labelled = panel.column == 0 || input->grid.isLine();
        }
        addToLegend(figure, *input, scene.view.parts == Parts::MagnitudePhase);
        residual.column = 2;
        residual.columnSpan = 1;
        residual.y.labelled = input->grid.isLine();
    }
    figure.panels.push_back(std::move(residual));
    // The overlaid sides take the columns of the input's two panels.
    if (isOverlaid(sides) && scene.comparison->input) {
        figure.panels[0].columnSpan = 2;
        figure.panels[1].column = 2;
    }
    addToleranceToLegend(figure, sides);
}

void addRatioColumn(Figure& figure, const FieldPtr& sides) {
    const int column = figure.gridSize().width();
    const auto& highlight = sides->scene.view.highlight;
    for (int row = 0; const Quantity quantity : {Quantity::Magnitude, Quantity::Phase}) {
        Panel& panel = figure.panels.emplace_back(fieldPanel(sides, Source::Ratio, quantity));
        panel.id = panelIdOf("ratio", quantity);
        panel.title = "B / A";
        panel.row = row++;
        panel.column = column;
        panel.showsTitle = panel.row == 0;
        panel.x.labelled = panel.row == 1;
        panel.y.labelled = sides->grid.isLine();
        if (highlight && !pointsAtCells(*highlight))
            addRegions(panel, {Glyph::Outline,
                               sides->scene.theme.highlight,
                               {{panel.x.range.low, panel.y.range.low, panel.x.range.span(), panel.y.range.span()}}});
    }
    addToLegend(figure, *sides, true);
}

/// In one row under the others. The last takes the columns that are left.
void addBottomRow(Figure& figure, std::vector<Panel> panels) {
    const QSize grid = figure.gridSize();
    figure.rowWeights.assign(grid.height(), 1);
    figure.rowWeights.push_back(panels.size() == 1 ? 0.5 : 0.8);
    for (int column = 0; Panel & panel : panels) {
        panel.row = grid.height();
        panel.column = column++;
        panel.rowSpan = 1;
    }
    panels.back().columnSpan = grid.width() - panels.back().column;
    std::ranges::move(panels, std::back_inserter(figure.panels));
}

/// A lone panel of the input gives up its column.
std::optional<Panel> takeInputColumn(Figure& figure) {
    const auto isInput = [](const Panel& panel) { return panel.column == 0 && panel.rowSpan == 2; };
    const auto found = std::ranges::find_if(figure.panels, isInput);
    if (found == figure.panels.end())
        return std::nullopt;
    Panel input = std::move(*found);
    figure.panels.erase(found);
    for (Panel& panel : figure.panels)
        --panel.column;
    return input;
}

/// The histogram takes a row. The profiles take a column, or join that row where columns are many already.
void addDetails(Figure& figure, const FieldPtr& sides, Quantity quantity) {
    const ViewState& view = sides->scene.view;
    const int columns = figure.gridSize().width();
    std::vector<Panel> bottom;
    if (view.showsProfiles && !sides->grid.isLine()) {
        constexpr int mostColumns = 4;
        if (auto input = columns > mostColumns ? takeInputColumn(figure) : std::nullopt)
            bottom.push_back(std::move(*input));
        for (int row = 0; Panel panel : profilePanels(sides, quantity, shownScale(*sides, Source::A, quantity))) {
            panel.row = row++;
            panel.column = columns;
            (columns < mostColumns ? figure.panels : bottom).push_back(std::move(panel));
        }
        addOverlayLegend(figure, sides->scene, {"row-profile", "column-profile"});
    }
    if (view.showsHistogram) {
        bottom.push_back(histogramPanel(sides));
        figure.legend.push_back({Glyph::DashedLine, sides->scene.theme.highlight, "tolerance", {bottom.back().id}});
    }
    if (!bottom.empty())
        addBottomRow(figure, std::move(bottom));
}

void addInputColumn(Figure& figure, const Scene& scene) {
    const FieldPtr input = inputField(scene);
    const auto rows = rowsFor(input->a.values.isComplex(), scene.view);
    for (int row = 0; row < std::ssize(rows); ++row) {
        Panel& panel = figure.panels.emplace_back(inputPanel(input, rows[row]));
        panel.row = row;
        panel.rowSpan = rows.size() == 1 ? 2 : 1;
        panel.x.labelled = row + 1 == std::ssize(rows);
        panel.showsTitle = row == 0;
        panel.showsColourBar = !isGreyPicture(panel);
    }
}

} // namespace

bool pointsAtCells(const Highlight& highlight) {
    return !highlight.inputCells.empty() || !highlight.outputCells.empty();
}

bool isCrowded(const Highlight& highlight, Index resultCells) {
    return std::ssize(highlight.outputCells) > std::clamp<Index>(resultCells / 4, 2, 1000);
}

Figure compareFigure(const Scene& scene, std::optional<SideId> awaited) {
    const Comparison& comparison = *scene.comparison;
    const bool realResult = scene.transform().kind == Kind::C2R;
    const bool inputColumn = scene.view.showsInput && comparison.input && !realResult;
    const FieldPtr sides = sidesField(scene);
    const auto rows = rowsFor(!realResult, scene.view);

    const bool showsInput = comparison.input && (scene.view.showsInput || realResult);
    Figure figure{.title = sliceTitle(sides->grid, showsInput ? inputField(scene)->grid : sides->grid)};
    addPair(figure, sides, rows,
            {"A: " + QString::fromStdString(comparison.a.data.name),
             "B: " + QString::fromStdString(comparison.b.data.name), "A − B"},
            inputColumn ? 1 : 0);
    Panel& difference = *std::ranges::find(figure.panels, panelIdOf("difference", rows.front()), &Panel::id);
    // Outlines on many of the cells would hide the plots, so they go on one alone.
    const auto& highlight = scene.view.highlight;
    const bool marksOne = highlight && isCrowded(*highlight, comparison.a.values().size());
    for (Panel& panel : figure.panels)
        if (!marksOne || &panel == &difference)
            markHighlight(panel, *sides, &Highlight::outputCells);
    markWorstCell(figure, difference, *sides, rows.front());
    if (realResult)
        addSpectrumRow(figure, *sides);
    if (scene.view.showsRatio && !awaited)
        addRatioColumn(figure, sides);
    if (inputColumn)
        addInputColumn(figure, scene);
    if (!awaited)
        addDetails(figure, sides, rows.front());

    if (comparison.hermitian && !comparison.hermitian->holds() && scene.view.showsEdges)
        figure.legend.push_back({Glyph::Outline,
                                 scene.theme.alarm,
                                 QString("%1 of %2 edge bins break the symmetry")
                                     .arg(comparison.hermitian->brokenBins.size())
                                     .arg(comparison.hermitian->edgeBins),
                                 {"input-magnitude", "input-phase", "input-real", "input-imaginary"}});
    if (scene.view.highlight)
        figure.legend.push_back(
            {Glyph::Outline, scene.theme.highlight, QString::fromStdString(scene.view.highlight->label)});
    for (Panel& panel : figure.panels)
        if (awaited && (panel.id.startsWith(*awaited == SideId::A ? "a-" : "b-") || panel.id.startsWith("difference")))
            panel.content = [name = QString::fromStdString(comparison.side(*awaited).data.name)](const Canvas&) {
                return Content{.message = "Waiting for " + name + "…"};
            };
    return figure;
}

Figure inputFigure(const Scene& scene) {
    if (!scene.comparison->input)
        return {.caption = "No signal: the two results are compared with each other."};
    const FieldPtr input = inputField(scene);
    Panel panel =
        inputPanel(input, inputDomain(scene.transform()) == Domain::Spectrum ? Quantity::Magnitude : Quantity::Real);
    panel.showsTitle = false;
    return {.panels = {std::move(panel)}};
}

Figure impliedInputFigure(const Scene& scene, const Array& implied) {
    const Domain domain = inputDomain(scene.transform());
    const Dataset data{implied.reshaped(scene.transform().inputShape()), {}, {}};
    const auto& input = scene.comparison->input;
    Scene own{scene.comparison,
              {.parts = domain == Domain::Spectrum ? Parts::MagnitudePhase : Parts::RealImaginary,
               .heldAxes = scene.view.heldAxes,
               .slices = scene.view.slices},
              scene.theme};
    const auto rows = rowsFor(implied.isComplex(), own.view);
    const Grid grid(own.transform(), own.view, domain, data.values.shape());
    Figure figure{.title = sliceTitle(grid, grid)};
    if (input) {
        addPair(figure, pairField(own, "implied", domain, *input, data), rows,
                {"A: your input", "B: implied input", "A − B"}, 0);
        return figure;
    }
    const FieldPtr field = arrayField(own, "implied", domain, data);
    for (const Quantity quantity : rows) {
        Panel panel = fieldPanel(field, Source::A, quantity);
        panel.title = "Implied input";
        panel.column = static_cast<int>(figure.panels.size());
        figure.panels.push_back(std::move(panel));
    }
    return figure;
}

} // namespace ffti
