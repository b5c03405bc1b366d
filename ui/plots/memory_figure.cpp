#include "ui/plots/memory_figure.h"

#include "core/support/text.h"
#include "ui/plots/buffer_strip.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/field_panel.h"
#include "ui/plots/plot_cache.h"
#include "ui/plots/scales.h"

namespace ffti {
namespace {

constexpr const char* garbage = "garbage: padding, or past the end";

QString offsetText(const BufferMap& map, const Position& cell) {
    const BufferMap::Place place = map.placeOf(cell);
    QString text = QString::number(place.real / map.numbersPerElement());
    if (map.numbersPerElement() == 1 && place.imaginary != BufferMap::nowhere)
        text += "," + QString::number(place.imaginary);
    return place.mirrored ? text + "*" : text;
}

Content offsetsOf(const BufferMap& map, const Grid& grid, const Canvas& canvas, const Theme& theme) {
    const Shape& logical = map.transform().shape;
    const auto colourOf = [&](const Position& cell) {
        if (!contains(logical, cell))
            return theme.missing.rgb();
        const BufferMap::Place place = map.placeOf(cell);
        return place.mirrored ? theme.belowFloor.rgb() : offsetColour(map, place.real);
    };
    const PixelRun rows = grid.visibleRows(canvas);
    const PixelRun columns = grid.visibleColumns(canvas);
    const Plane& plane = grid.plane();
    Content content{QImage(static_cast<int>(columns.pixels), static_cast<int>(rows.pixels), QImage::Format_RGB32),
                    grid.rasterArea(rows, columns)};
    for (int y = 0; y < content.raster.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(content.raster.scanLine(y));
        Position cell = plane.positionAt(rows.edge(y), 0);
        for (int x = 0; x < content.raster.width(); ++x) {
            cell[plane.columns.axis] = plane.columns.indexAt(columns.edge(x));
            pixels[x] = colourOf(cell);
        }
    }
    // Padding is a cell or two wide, and would vanish from a large grid.
    QRectF padding =
        QRectF(-0.5, -0.5, static_cast<double>(plane.columns.length), static_cast<double>(plane.rows.length));
    if (const int halved = map.transform().halvedAxis(); map.layout() == Layout::Padded) {
        const double start = static_cast<double>(logical[halved]) - 0.5;
        halved == plane.rows.axis ? padding.setTop(start) : padding.setLeft(start);
        if (halved == plane.rows.axis || halved == plane.columns.axis)
            content.regions.push_back({Glyph::Fill, theme.missing, {padding}});
    }
    content.series.push_back(cellBorders(grid, canvas, theme.background));
    forEachLegibleCell(grid, canvas, 0.9, [&](const Position& cell, const QRectF& area) {
        content.labels.push_back({area, contains(logical, cell) ? offsetText(map, cell) : "–", inkOn(colourOf(cell))});
    });
    return content;
}

Panel offsetPanel(const Scene& scene, const BufferMap& map) {
    const Shape& logical = scene.transform().shape;
    const Grid grid(scene.transform(), scene.view, scene.view.memory.domain,
                    map.layout() == Layout::Padded ? map.elements().shape() : logical);
    Panel panel = cellPanel(grid);
    panel.id = "offsets";
    panel.title = "Offsets" + grid.sliceNote();
    const auto last = static_cast<double>(std::max<Index>(1, map.elements().size() - 1));
    panel.colourBar = ColourBar{ColourMap::Magnitude, {"offset", {0, last}, Axis::Ticks::Whole}};
    panel.content = [=, theme = scene.theme](const Canvas& canvas) { return offsetsOf(map, grid, canvas, theme); };
    return panel;
}

/// The values as they are (A) and as the reader sees them (B).
FieldPtr misreadField(const Scene& scene, const BufferMap& writer, const BufferMap& reader) {
    const Domain domain = scene.view.memory.domain;
    const Dataset meant = wholeDomain(scene, domain);
    // Each reading has a cache of its own, which goes when the next one takes its slot.
    const auto key =
        std::tuple(domain, scene.view.side, writer.layout(), writer.order(), reader.layout(), reader.order());
    const auto reading = scene.cache->get(
        "misread", key, [&] { return std::pair(readAs(meant.values, writer, reader), newPlotCache()); });
    return pairField({scene.comparison, scene.view, scene.theme, reading.second}, "misread", domain, meant,
                     reading.first);
}

std::vector<Panel> valuePanels(const Scene& scene, const MemoryMaps& maps, Figure& figure) {
    Scene plain = scene;
    plain.view.showsEdges = false;
    const Domain domain = scene.view.memory.domain;
    // Two reductions share one colour bar, so neither may narrow it to what it draws.
    if (maps.reader)
        plain.view.colourLimits = Range();
    const FieldPtr field =
        maps.reader ? misreadField(plain, maps.writer, *maps.reader) : wholeDomainField(plain, domain);
    const Quantity quantity = domain == Domain::Signal ? Quantity::Real : quantitiesOf(scene.view).front();
    // Reduced on its own, or the reader's garbage would choose which cells stand for its pixels.
    std::vector panels{
        fieldPanel(wholeDomainField(plain, domain), Source::A, quantity, scaleOf(*field, Source::A, quantity))};
    panels[0].id = "values";
    panels[0].title = domainTitle(scene, domain, scene.view.side);
    addToLegend(figure, *field, false);
    if (!maps.reader)
        return panels;

    panels[0].showsColourBar = false;
    Panel& read = panels.emplace_back(fieldPanel(field, Source::B, quantity));
    read.id = "values-as-read";
    read.title = "As read";
    read.y.labelled = false;
    if (!field->hasMissing(Source::A))
        std::erase_if(figure.legend, [&](const LegendEntry& entry) { return entry.colour == scene.theme.missing; });
    figure.legend.push_back({Glyph::Outline, scene.theme.highlight, "where the cursor's value lands"});
    const auto& cursor = scene.view.cursor;
    if (!cursor || cursor->domain != domain || !contains(scene.transform().shape, cursor->position))
        return panels;
    if (const Index number = maps.writer.placeOf(cursor->position).real; number < maps.reader->numbers())
        if (const auto area = field->grid.areaOf(maps.reader->slotOf(number).bin))
            addRegions(read, {Glyph::Outline, scene.theme.highlight, {*area}});
    return panels;
}

QString bytesText(Index bytes) {
    const QString exact = QString("%1 bytes").arg(bytes);
    return bytes < 10240 ? exact : exact + " (" + QString::fromStdString(formatBytes(static_cast<double>(bytes))) + ")";
}

QString captionOf(const MemoryMaps& maps, Domain domain) {
    const BufferMap& map = maps.writer;
    QString text = QString("Allocate %1%2 %3 = %4.")
                       .arg(map.layout() == Layout::Split ? "2 × " : "", sizeText(map.elements().shape()),
                            QString::fromStdString(nameOf(map.elementType())), bytesText(map.bytes()));
    if (const int rank = map.transform().rank(); rank > 1 && !map.elements().isPacked()) {
        QStringList terms;
        for (int axis = 0; axis < rank; ++axis)
            terms.append((map.strideOf(axis) == 1 ? "" : QString("%1 ").arg(map.strideOf(axis))) +
                         (domain == Domain::Spectrum && map.transform().transforms(axis) ? "k" : "n") +
                         QChar(0x2080 + axis));
        text += " Offset = " + terms.join(" + ") + ".";
    }
    if (const Index surplus = maps.reader ? maps.reader->bytes() - map.bytes() : 0; surplus != 0)
        text += (surplus > 0 ? QString(" The reader runs %1 past the end.") : QString(" The reader stops %1 short."))
                    .arg(bytesText(std::abs(surplus)));
    return text;
}

} // namespace

MemoryMaps memoryMapsOf(const Transform& transform, const MemorySettings& settings) {
    const Transform filling = settings.domain == outputDomain(transform) ? transform : transform.inverted();
    const std::vector<Layout> layouts = BufferMap::layoutsOf(filling);
    const auto suits = [&](const std::optional<Layout>& layout) { return std::ranges::count(layouts, layout) > 0; };
    MemoryMaps maps{{filling, suits(settings.layout) ? *settings.layout : layouts.front(), settings.order}, {}};
    if (suits(settings.readAs))
        maps.reader.emplace(filling, *settings.readAs, settings.readOrder);
    return maps;
}

Figure memoryFigure(const Scene& scene) {
    const MemoryMaps maps = memoryMapsOf(scene.transform(), scene.view.memory);
    const BufferMap& writer = maps.writer;
    Figure figure{.caption = captionOf(maps, scene.view.memory.domain),
                  .captionPanels = {"offsets", "buffer", "buffer-as-read"}};
    figure.panels = valuePanels(scene, maps, figure);
    const bool line = !figure.panels.front().colourBar;
    const int columns = static_cast<int>(figure.panels.size()) + (line ? 0 : 1);
    for (int column = line ? 0 : 1; Panel & panel : figure.panels)
        panel.column = column++;

    Panel offsets = offsetPanel(scene, writer);
    std::vector<Panel> strips = bufferStrips(scene, maps, figure.legend);
    if (line) {
        offsets.colourBar.reset();
        strips.insert(strips.begin(), offsets);
    } else {
        offsets.showsColourBar = !maps.reader;
        figure.panels.front().y.labelled = writer.layout() == Layout::Padded && !maps.reader;
        figure.panels.insert(figure.panels.begin(), offsets);
    }
    figure.rowWeights = {1};
    for (Panel& strip : strips) {
        strip.row = static_cast<int>(figure.rowWeights.size());
        strip.columnSpan = columns;
        figure.rowWeights.push_back(strip.id == "offsets" ? 0.25 : line ? 0.45 : 0.3);
        figure.panels.push_back(strip);
    }

    if (writer.transform().kind == Kind::R2C && writer.layout() != Layout::Full)
        figure.legend.push_back({Glyph::Fill, scene.theme.belowFloor, "* not stored: the conjugate of that offset"});
    if (writer.layout() == Layout::Padded || (maps.reader && maps.reader->numbers() > writer.numbers()))
        figure.legend.push_back({Glyph::Fill, scene.theme.missing, maps.reader ? garbage : "padding"});
    return figure;
}

} // namespace ffti
