#include "core/experiment/experiment_json.h"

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

QJsonObject toJson(const Signal& signal, const ArrayNamer& nameArray) {
    QJsonObject json{{"window", name(signal.window)}, {"padding", signal.padding}, {"repaired", signal.repaired}};
    if (const auto* spec = std::get_if<SignalSpec>(&signal.source))
        json["spec"] = text(spec->text());
    else
        json["data"] = toJson(std::get<Dataset>(signal.source), nameArray);
    return json;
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
    if (const auto& recording = experiment.recording)
        json["recording"] = QJsonObject{{"signal", toJson(recording->signal, nameArray)},
                                        {"transform", toJson(recording->transform)},
                                        {"values", text(nameArray(recording->values))},
                                        {"detail", text(recording->detail)},
                                        {"engine", text(nameOf(recording->engine))}};
    return json;
}

} // namespace ffti
