#include "ui/plots/buffer_strip.h"

#include "ui/plots/domain_fields.h"

namespace ffti {
namespace {

/// A stretch of real numbers, on an axis that counts the writer's elements.
struct Stretch {
    Index first;
    Index end;
    Index numbersPerElement;

    double coordinateOf(Index number) const {
        return static_cast<double>(number) / static_cast<double>(numbersPerElement) - 0.5;
    }
    QRectF areaOf(Index number, Index count, double top, double bottom) const {
        return {QPointF(coordinateOf(number), top), QPointF(coordinateOf(number + count), bottom)};
    }
    bool contains(Index number) const { return number >= first && number < end; }
};

Stretch stretchOf(const Scene& scene, const MemoryMaps& maps) {
    const BufferMap& writer = maps.writer;
    const Index total = std::max(writer.numbers(), maps.reader ? maps.reader->numbers() : 0);
    const Index narrowest =
        std::min(writer.numbersPerElement(), (maps.reader ? *maps.reader : writer).numbersPerElement());
    const auto digits = std::ssize(std::to_string(std::max(total, std::ranges::max(writer.elements().shape()))));
    const Index page = narrowest * (digits <= 2 ? 32 : 2 * (40 / digits));
    const auto& cursor = scene.view.cursor;
    const bool follows =
        cursor && cursor->domain == scene.view.memory.domain && contains(writer.transform().shape, cursor->position);
    const Index first = follows ? writer.placeOf(cursor->position).real / page * page : 0;
    return {first, std::min(total, first + page), writer.numbersPerElement()};
}

QColor colourOf(Slot::Part part, const Theme& theme) {
    if (part == Slot::Part::Padding)
        return theme.missing;
    return part == Slot::Part::Imaginary ? QColor(theme.dark ? 0x6a6b72 : 0xb9b9c0) : theme.grid;
}

Content stripOf(const BufferMap& map, const BufferMap& writer, const Stretch& stretch, const Canvas& canvas,
                const Theme& theme) {
    const Index step = map.numbersPerElement();
    const double ems = canvas.pixels.width() / canvas.em / static_cast<double>(stretch.end - stretch.first);
    const bool hasParts = map.transform().kind != Kind::C2R;
    const double divide = hasParts ? 0.68 : 1;
    Content content;
    Series borders{Glyph::Line, theme.background, {}};
    const auto addCell = [&](const QRectF& area, const QColor& colour, const QString& text) {
        content.regions.push_back({Glyph::Fill, colour, {area}});
        if (!text.isEmpty())
            content.labels.push_back({area.adjusted(area.width() / 20, 0, -area.width() / 20, 0), text, inkOn(colour)});
        borders.points.insert(borders.points.end(), {area.topRight(), area.bottomRight(), {qQNaN(), qQNaN()}});
    };
    const Index end = std::min(stretch.end, map.numbers());
    const auto widest = std::ssize(formatShape(map.transform().shape));
    const double emsHigh = canvas.pixels.height() / canvas.em;
    // A panel's labels all go if one can't fit, so each takes the form that has room.
    const double fitsInARow = ems * static_cast<double>(step) / (0.55 * static_cast<double>(widest));
    const bool stacked = fitsInARow < std::min(0.8, divide * emsHigh / (1.2 * map.transform().rank()));
    const bool namesParts = ems >= 0.7 && (1 - divide) * emsHigh >= 0.8;
    for (Index number = stretch.first; number < end; ++number) {
        const Slot slot = map.slotOf(number);
        const bool written = number < writer.numbers() && writer.slotOf(number).part != Slot::Part::Padding;
        QString name = positionText(slot.bin).remove('(').remove(')').replace(", ", stacked ? "\n" : ",");
        if (slot.part == Slot::Part::Padding)
            name = "–";
        if (number % step == 0)
            addCell(stretch.areaOf(number, step, 0, divide),
                    written ? QColor(offsetColour(writer, number)) : theme.missing, name);
        if (const bool imaginary = slot.part == Slot::Part::Imaginary; hasParts)
            addCell(stretch.areaOf(number, 1, divide, 1), colourOf(slot.part, theme),
                    !namesParts ? ""
                    : imaginary ? (ems < 1.4 ? "i" : "im")
                                : (ems < 1.4 ? "r" : "re"));
    }
    content.series.push_back(borders);
    return content;
}

} // namespace

QRgb offsetColour(const BufferMap& map, Index number) {
    const Index last = std::max<Index>(1, map.numbers() / map.numbersPerElement() - 1);
    const Index element = number / map.numbersPerElement();
    return colourAt(coloursOf(ColourMap::Magnitude), static_cast<float>(element) / static_cast<float>(last));
}

std::vector<Panel> bufferStrips(const Scene& scene, const MemoryMaps& maps, std::vector<LegendEntry>& legend) {
    const BufferMap& writer = maps.writer;
    const Stretch stretch = stretchOf(scene, maps);
    const Domain domain = scene.view.memory.domain;
    const bool whole = stretch.first == 0 && stretch.end >= writer.numbers();

    Panel strip{.id = "buffer",
                .title = whole ? "The flat buffer" : "Part of the flat buffer",
                .x = {QString::fromStdString(fmt::format("offset ({} elements)", nameOf(writer.elementType()))),
                      {stretch.coordinateOf(stretch.first), stretch.coordinateOf(stretch.end)},
                      Axis::Ticks::Whole},
                .y = {.ticks = Axis::Ticks::None, .downwards = true}};
    strip.content = [=, theme = scene.theme](const Canvas& canvas) {
        return stripOf(writer, writer, stretch, canvas, theme);
    };
    strip.cellAt = [=](QPointF point) -> std::optional<Cursor> {
        const auto number = static_cast<Index>((point.x() + 0.5) * static_cast<double>(stretch.numbersPerElement));
        if (!stretch.contains(number) || number >= writer.numbers())
            return std::nullopt;
        const Slot slot = writer.slotOf(number);
        // A cell whose real part lies elsewhere would take the strip away from under the pointer.
        if (slot.part == Slot::Part::Padding || !stretch.contains(writer.placeOf(slot.bin).real))
            return std::nullopt;
        return Cursor{domain, slot.bin};
    };
    strip.areaOf = [=](const Cursor& cursor) -> std::optional<QRectF> {
        if (cursor.domain != domain || !contains(writer.transform().shape, cursor.position))
            return std::nullopt;
        const BufferMap::Place place = writer.placeOf(cursor.position);
        return stretch.areaOf(place.real, place.imaginary == place.real + 1 ? 2 : 1, 0, 1);
    };
    if (writer.transform().kind != Kind::C2R)
        legend.insert(legend.end(), {{Glyph::Fill, colourOf(Slot::Part::Real, scene.theme), "real part"},
                                     {Glyph::Fill, colourOf(Slot::Part::Imaginary, scene.theme), "imaginary part"}});
    if (!maps.reader)
        return {strip};

    Panel misread = strip;
    misread.id = "buffer-as-read";
    misread.title = "What the reader takes it for";
    misread.content = [=, reader = *maps.reader, theme = scene.theme](const Canvas& canvas) {
        return stripOf(reader, writer, stretch, canvas, theme);
    };
    strip.x.labelled = false;
    return {strip, misread};
}

} // namespace ffti
