#include "ui/plots/view_state.h"

#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

namespace ffti {
namespace {

template <typename Enum>
QString nameText(Enum value) {
    return QString::fromStdString(nameOf(value));
}

template <typename Enum>
Enum namedIn(const QJsonObject& json, const char* key, Enum fallback) {
    return json.contains(key) ? parseName<Enum>(json[key].toString().toStdString(), key) : fallback;
}

QJsonObject toJson(const MemorySettings& memory) {
    QJsonObject json{{"domain", nameText(memory.domain)},
                     {"order", nameText(memory.order)},
                     {"read_order", nameText(memory.readOrder)},
                     {"library", nameText(memory.library)},
                     {"plan", memory.showsPlan}};
    if (memory.layout)
        json["layout"] = nameText(*memory.layout);
    if (memory.readAs)
        json["read_as"] = nameText(*memory.readAs);
    return json;
}

MemorySettings memoryFromJson(const QJsonObject& json) {
    const auto layoutIn = [&](const char* key) {
        return json.contains(key) ? std::optional(namedIn(json, key, Layout::Natural)) : std::nullopt;
    };
    const MemorySettings usual;
    return {.domain = namedIn(json, "domain", usual.domain),
            .layout = layoutIn("layout"),
            .order = namedIn(json, "order", usual.order),
            .readAs = layoutIn("read_as"),
            .readOrder = namedIn(json, "read_order", usual.readOrder),
            .library = namedIn(json, "library", usual.library),
            .showsPlan = json["plan"].toBool(usual.showsPlan)};
}

} // namespace

QJsonObject toJson(const ViewState& view) {
    QJsonObject json{{"view", nameText(view.view)},
                     {"parts", nameText(view.parts)},
                     {"decibels", view.decibels},
                     {"centred", view.centred},
                     {"edges", view.showsEdges},
                     {"input", view.showsInput},
                     {"ratio", view.showsRatio},
                     {"slice_axis", view.sliceAxis},
                     {"slice", qint64{view.slice}},
                     {"sample_rate", view.sampleRate},
                     {"side", nameText(view.side)},
                     {"tied", view.tied},
                     {"memory", toJson(view.memory)},
                     {"table", nameText(view.table)},
                     {"zoom", QJsonArray{view.zoom.x(), view.zoom.y(), view.zoom.width(), view.zoom.height()}}};
    if (view.colourLimits)
        json["colour_limits"] = QJsonArray{view.colourLimits->low, view.colourLimits->high};
    if (view.cursor) {
        QJsonArray position;
        for (const Index index : view.cursor->position)
            position.append(qint64{index});
        json["cursor"] = QJsonObject{{"domain", nameText(view.cursor->domain)}, {"position", position}};
    }
    return json;
}

ViewState viewStateFromJson(const QJsonObject& json) {
    ViewState view;
    view.view = namedIn(json, "view", view.view);
    view.parts = namedIn(json, "parts", view.parts);
    view.decibels = json["decibels"].toBool(view.decibels);
    view.centred = json["centred"].toBool(view.centred);
    view.showsEdges = json["edges"].toBool(view.showsEdges);
    view.showsInput = json["input"].toBool(view.showsInput);
    view.showsRatio = json["ratio"].toBool(view.showsRatio);
    view.sliceAxis = std::clamp(json["slice_axis"].toInt(), 0, maxRank - 1);
    view.slice = std::max<Index>(0, json["slice"].toInteger());
    view.sampleRate = std::max(0.0, json["sample_rate"].toDouble());
    view.side = namedIn(json, "side", view.side);
    view.tied = json["tied"].toBool(view.tied);
    view.memory = memoryFromJson(json["memory"].toObject());
    view.table = namedIn(json, "table", view.table);
    if (const QJsonArray zoom = json["zoom"].toArray(); zoom.size() == 4)
        view.zoom = clampedZoom({zoom[0].toDouble(), zoom[1].toDouble(), zoom[2].toDouble(), zoom[3].toDouble()});
    if (const QJsonArray limits = json["colour_limits"].toArray();
        limits.size() == 2 && limits[0].toDouble() < limits[1].toDouble())
        view.colourLimits = Range{limits[0].toDouble(), limits[1].toDouble()};
    if (const QJsonObject cursor = json["cursor"].toObject(); !cursor.isEmpty()) {
        view.cursor = Cursor{namedIn(cursor, "domain", Domain::Spectrum), {}};
        for (const auto& index : cursor["position"].toArray())
            view.cursor->position.push_back(index.toInteger());
    }
    return view;
}

Range parseRange(std::string_view text, std::string_view what) {
    const auto ends = split(text, ":,");
    const Range range = ends.size() == 2 ? Range{parseNumber(ends[0], what), parseNumber(ends[1], what)} : Range{0, 0};
    if (!std::isnormal(range.span()) || range.span() < 0)
        throw Error("{} must be LOW:HIGH with the lower number first, not '{}'", what, text);
    return range;
}

QRectF clampedZoom(QRectF zoom) {
    constexpr double smallest = 1e-10;
    const double width = std::clamp(zoom.width(), smallest, 1.0);
    const double height = std::clamp(zoom.height(), smallest, 1.0);
    return {std::clamp(zoom.x(), 0.0, 1 - width), std::clamp(zoom.y(), 0.0, 1 - height), width, height};
}

} // namespace ffti
