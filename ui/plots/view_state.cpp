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

constexpr auto switches =
    std::to_array<std::pair<const char*, bool ViewState::*>>({{"decibels", &ViewState::decibels},
                                                              {"centred", &ViewState::centred},
                                                              {"edges", &ViewState::showsEdges},
                                                              {"input", &ViewState::showsInput},
                                                              {"ratio", &ViewState::showsRatio},
                                                              {"profiles", &ViewState::showsProfiles},
                                                              {"histogram", &ViewState::showsHistogram},
                                                              {"relative", &ViewState::relative},
                                                              {"overlay", &ViewState::overlay},
                                                              {"log_x", &ViewState::logX},
                                                              {"whole", &ViewState::showsWhole},
                                                              {"phase", &ViewState::showsPhase},
                                                              {"removed", &ViewState::showsRemoved},
                                                              {"tied", &ViewState::tied}});

QJsonArray toJson(const QRectF& zoom) {
    return {zoom.x(), zoom.y(), zoom.width(), zoom.height()};
}

QRectF zoomFromJson(const QJsonArray& zoom, const QRectF& fallback) {
    if (zoom.size() != 4)
        return fallback;
    return clampedZoom({zoom[0].toDouble(), zoom[1].toDouble(), zoom[2].toDouble(), zoom[3].toDouble()});
}

QJsonObject toJson(const std::map<QString, QString>& texts) {
    QJsonObject json;
    for (const auto& [key, text] : texts)
        json[key] = text;
    return json;
}

std::map<QString, QString> textsFromJson(const QJsonObject& json) {
    std::map<QString, QString> texts;
    for (const QString& key : json.keys())
        texts[key] = json[key].toString();
    return texts;
}

QJsonObject toJson(const FigureEdits& edits) {
    return {{"panels", QJsonArray::fromStringList(edits.panels)},
            {"letters", edits.letters},
            {"legend", edits.legend},
            {"font", edits.fontFamily},
            {"titles", toJson(edits.titles)},
            {"labels", toJson(edits.labels)}};
}

FigureEdits editsFromJson(const QJsonObject& json) {
    return {.panels = json["panels"].toVariant().toStringList(),
            .letters = json["letters"].toBool(),
            .legend = json["legend"].toBool(true),
            .fontFamily = json["font"].toString(),
            .titles = textsFromJson(json["titles"].toObject()),
            .labels = textsFromJson(json["labels"].toObject())};
}

/// `slice_axis` and `slice` are all that the first version knew, and say it all for a 3-D array.
void writeSlices(QJsonObject& json, const ViewState& view) {
    const int first = view.heldAxes.empty() ? 0 : view.heldAxes.front();
    json["slice_axis"] = first;
    json["slice"] = qint64{view.slices.at(first)};
    QJsonArray axes;
    std::ranges::copy(view.heldAxes, std::back_inserter(axes));
    json["held_axes"] = axes;
    QJsonArray slices;
    for (const Index index : view.slices)
        slices.append(qint64{index});
    json["slices"] = slices;
}

void readSlices(const QJsonObject& json, ViewState& view) {
    const auto axisOf = [](const QJsonValue& value) { return std::clamp(value.toInt(), 0, maxRank - 1); };
    const auto indexOf = [](const QJsonValue& value) { return std::max<Index>(0, value.toInteger()); };
    if (!json.contains("slices") && (json.contains("slice_axis") || json.contains("slice"))) {
        view.heldAxes = {axisOf(json["slice_axis"])};
        view.slices.at(view.heldAxes.front()) = indexOf(json["slice"]);
        return;
    }
    for (const auto& axis : json["held_axes"].toArray())
        view.heldAxes.push_back(axisOf(axis));
    for (int axis = 0; axis < maxRank; ++axis)
        view.slices.at(axis) = indexOf(json["slices"][axis]);
}

} // namespace

QJsonObject toJson(const ViewState& view) {
    QJsonObject json{{"view", nameText(view.view)},
                     {"parts", nameText(view.parts)},
                     {"aspect", nameText(view.aspect)},
                     {"reduce", nameText(view.reduction)},
                     {"sample_rate", view.sampleRate},
                     {"side", nameText(view.side)},
                     {"algorithm", nameText(view.algorithm)},
                     {"memory", toJson(view.memory)},
                     {"table", nameText(view.table)},
                     {"value_form", nameText(view.valueForm)},
                     {"digits", view.digits},
                     {"zoom", toJson(view.spectrumZoom)},
                     {"signal_zoom", toJson(view.signalZoom)},
                     {"diagram_zoom", toJson(view.diagramZoom)}};
    for (const auto& [key, member] : switches)
        json[key] = view.*member;
    writeSlices(json, view);
    if (view.figure != FigureEdits())
        json["figure"] = toJson(view.figure);
    if (view.colourMap)
        json["colour_map"] = nameText(*view.colourMap);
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
    for (const auto& [key, member] : switches)
        view.*member = json[key].toBool(view.*member);
    if (json.contains("colour_map"))
        view.colourMap = namedIn(json, "colour_map", ColourMap::Magnitude);
    view.aspect = namedIn(json, "aspect", view.aspect);
    view.reduction = namedIn(json, "reduce", view.reduction);
    view.valueForm = namedIn(json, "value_form", view.valueForm);
    view.digits = std::clamp(json["digits"].toInt(), 0, std::numeric_limits<double>::max_digits10);
    view.figure = editsFromJson(json["figure"].toObject());
    readSlices(json, view);
    view.sampleRate = std::max(0.0, json["sample_rate"].toDouble());
    view.algorithm = namedIn(json, "algorithm", view.algorithm);
    view.side = namedIn(json, "side", view.side);
    view.memory = memoryFromJson(json["memory"].toObject());
    view.table = namedIn(json, "table", view.table);
    view.spectrumZoom = zoomFromJson(json["zoom"].toArray(), wholeView);
    view.signalZoom = zoomFromJson(json["signal_zoom"].toArray(), view.spectrumZoom);
    view.diagramZoom = zoomFromJson(json["diagram_zoom"].toArray(), wholeView);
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
