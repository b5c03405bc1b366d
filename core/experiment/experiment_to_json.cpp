#include "core/experiment/experiment_json.h"

#include "core/experiment/edits.h"

#include <QJsonArray>

#include <cmath>

namespace ffti {
namespace {

QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

template <typename Enum>
QString name(Enum value) {
    return text(nameOf(value));
}

/// JSON has no numbers for NaN and the infinities.
template <typename Number>
QJsonArray numbers(const std::vector<Number>& values) {
    QJsonArray list;
    for (const Number value : values)
        list.append(std::isfinite(value) ? QJsonValue(static_cast<double>(value)) : text(fmt::format("{}", value)));
    return list;
}

QJsonObject toJson(const Dataset& dataset, const ArrayNamer& nameArray) {
    QJsonObject json{{"values", text(nameArray(dataset.values))}, {"name", text(dataset.name)}};
    if (const auto& printing = dataset.printing) {
        QJsonArray gaps;
        for (const Gap& gap : printing->gaps)
            gaps.append(QJsonObject{{"axis", gap.axis}, {"before", qint64{gap.before}}});
        json["printing"] = QJsonObject{{"digits", printing->digits},
                                       {"integers", printing->integers},
                                       {"lastDigit", text(nameArray(printing->lastDigit))},
                                       {"gaps", gaps}};
    }
    return json;
}

QJsonObject sourceToJson(const SignalSource& source, const ArrayNamer& nameArray) {
    const auto* spec = std::get_if<SignalSpec>(&source);
    if (spec == nullptr)
        return {{"data", toJson(std::get<Dataset>(source), nameArray)}};
    QJsonObject json{{"spec", text(spec->text())}};
    if (spec->sampleRate > 0)
        json["sampleRate"] = spec->sampleRate;
    return json;
}

QJsonObject toJson(const Signal& signal, const ArrayNamer& nameArray) {
    QJsonObject json = sourceToJson(signal.source, nameArray);
    json["window"] = name(signal.window);
    json["padding"] = signal.padding;
    json["repaired"] = signal.repaired;
    if (const auto& segment = signal.segment)
        json["segment"] =
            QJsonObject{{"range", text(formatSegment(*segment))}, {"of", text(formatShape(segment->whole))}};
    return json;
}

QJsonObject stepToJson(const SpectralStep& step, const ArrayNamer& nameArray) {
    if (const auto* filter = std::get_if<Filter>(&step))
        return {{"filter", text(filter->text())}};
    if (const auto* keep = std::get_if<Keep>(&step))
        return {{"keep", name(*keep)}};
    if (const auto* combination = std::get_if<Combination>(&step)) {
        QJsonObject second = sourceToJson(combination->second, nameArray);
        second["unitSum"] = combination->unitSum;
        return {{combination->use == Combination::Use::Phase ? "phaseFrom" : "convolve", second}};
    }
    QJsonArray strokes;
    for (const BrushStroke& stroke : std::get<Brush>(step).strokes)
        strokes.append(QJsonObject{{stroke.restores ? "restore" : "erase", text(stroke.text())}});
    return {{"brush", strokes}};
}

QJsonArray toJson(const Steps& steps, const ArrayNamer& nameArray) {
    QJsonArray list;
    for (const SpectralStep& step : steps)
        list.append(stepToJson(step, nameArray));
    return list;
}

QJsonObject toJson(const Transform& transform) {
    return {{"kind", name(transform.kind)},          {"shape", numbers(transform.shape)},
            {"axes", numbers(transform.axes)},       {"direction", name(transform.direction)},
            {"norm", name(transform.norm)},          {"precision", name(transform.precision)},
            {"placement", name(transform.placement)}};
}

QJsonArray toJson(const Chain& chain) {
    QJsonArray list;
    for (const Mistake& mistake : chain)
        list.append(QJsonObject{
            {"cause", text(mistake.cause)}, {"form", text(mistake.form)}, {"parameters", numbers(mistake.parameters)}});
    return list;
}

QJsonObject toJson(const Side& side, const ArrayNamer& nameArray) {
    QJsonObject json{{"planted", toJson(side.planted)}, {"undone", toJson(side.undone)}};
    const auto* own = std::get_if<OwnResult>(&side.source);
    if (own == nullptr) {
        json["engine"] = text(nameOf(*side.engine()));
        return json;
    }
    json["result"] = toJson(own->data, nameArray);
    json["layout"] = name(own->storage.layout);
    json["order"] = name(own->storage.order);
    json["scale"] = own->storage.scale;
    if (own->storage.norm)
        json["norm"] = name(*own->storage.norm);
    if (own->storage.precision)
        json["precision"] = name(*own->storage.precision);
    if (own->input)
        json["input"] = toJson(*own->input, nameArray);
    return json;
}

} // namespace

QJsonObject experimentToJson(const Experiment& experiment, const ArrayNamer& nameArray) {
    QJsonObject json{{"transform", toJson(experiment.transform)}};
    if (!experiment.fixFor.empty())
        json["fixFor"] = text(experiment.fixFor);
    if (experiment.criteria.strict)
        json["strict"] = true;
    if (experiment.criteria.format)
        json["numberFormat"] = QString::fromStdString(nameOf(*experiment.criteria.format));
    if (experiment.criteria.tolerance)
        json["tolerance"] = *experiment.criteria.tolerance;
    if (experiment.signal)
        json["signal"] = toJson(*experiment.signal, nameArray);
    json["a"] = toJson(experiment.a, nameArray);
    json["b"] = toJson(experiment.b, nameArray);
    if (experiment.sampleRate > 0)
        json["sampleRate"] = experiment.sampleRate;
    if (!experiment.steps.empty())
        json["steps"] = toJson(experiment.steps, nameArray);
    QJsonArray pins;
    for (const Pin& pin : experiment.pins)
        pins.append(QJsonObject{{"signal", toJson(pin.signal, nameArray)},
                                {"transform", toJson(pin.transform)},
                                {"steps", toJson(pin.steps, nameArray)},
                                {"sampleRate", pin.sampleRate}});
    if (!pins.isEmpty())
        json["pins"] = pins;
    if (const auto& recording = experiment.recording)
        json["recording"] = QJsonObject{{"signal", toJson(recording->signal, nameArray)},
                                        {"transform", toJson(recording->transform)},
                                        {"values", text(nameArray(recording->values))},
                                        {"detail", text(recording->detail)},
                                        {"engine", text(nameOf(recording->engine))}};
    return json;
}

} // namespace ffti
