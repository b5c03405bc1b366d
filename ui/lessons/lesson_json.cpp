#include "ui/lessons/lesson_json.h"

#include "core/experiment/edits.h"
#include "core/experiment/input.h"
#include "core/signals/generate.h"

#include <QJsonArray>

namespace ffti {
namespace {

constexpr const char* lessonFormat = "fft-inspector-lesson";
constexpr int lessonVersion = 1;

/// The fields of `changes` replace those of `base` whole, and null removes one.
QJsonObject changed(QJsonObject base, const JsonField& changes) {
    changes.require(changes.value().isObject() || !changes.present(), "an object");
    const QJsonObject fields = changes.value().toObject();
    for (auto field = fields.begin(); field != fields.end(); ++field)
        base.insert(field.key(), field->isNull() ? QJsonValue(QJsonValue::Undefined) : field.value());
    return base;
}

/// The changes that make `after` of `before`.
QJsonObject changesBetween(const QJsonObject& before, const QJsonObject& after) {
    QJsonObject changes;
    for (const QString& key : before.keys() + after.keys())
        if (before[key] != after[key])
            changes[key] = after.contains(key) ? after[key] : QJsonValue(QJsonValue::Null);
    return changes;
}

void refuseOtherKeys(const QJsonObject& json, const QStringList& known, const std::string& path = {}) {
    for (const QString& key : json.keys())
        if (!known.contains(key))
            throw Error("the field {}{} is unknown here: check its spelling and its place", path, key.toStdString());
}

/// Each field must be in the model, and of the same type.
void checkAgainstModel(const QJsonObject& json, const QJsonObject& model, const std::string& path) {
    refuseOtherKeys(json, model.keys(), path + '.');
    for (const QString& key : json.keys()) {
        const QJsonValue wanted = model[key];
        const JsonField field(json[key], path + '.' + key.toStdString());
        const std::map<QJsonValue::Type, const char*> names{{QJsonValue::Bool, "true or false"},
                                                            {QJsonValue::Double, "a number"},
                                                            {QJsonValue::String, "a text"},
                                                            {QJsonValue::Array, "a list"},
                                                            {QJsonValue::Object, "an object"}};
        field.require(json[key].type() == wanted.type(), names.at(wanted.type()));
        if (const qsizetype count = wanted.toArray().size(); count > 0 && key != "slices")
            field.require(json[key].toArray().size() == count, fmt::format("a list of {} numbers", count));
        if (!wanted.toObject().isEmpty())
            checkAgainstModel(json[key].toObject(), wanted.toObject(), path + '.' + key.toStdString());
    }
}

/// A saved experiment's view is read leniently, but a lesson is written by hand.
ViewState checkedView(const QJsonObject& json, const Transform& transform) {
    const ViewState withEveryField{.colourMap = ColourMap::Grey,
                                   .colourLimits = Range{},
                                   .cursor = Cursor{},
                                   .memory = {.layout = Layout::Natural, .readAs = Layout::Natural},
                                   .figure = {.letters = true}};
    checkAgainstModel(json, toJson(withEveryField), "view");
    ViewState view;
    try {
        view = viewStateFromJson(json);
    } catch (const Error& error) {
        throw Error("in the field view, {}", error.what());
    }
    if (view.cursor && !contains(transform.shape, view.cursor->position))
        throw Error("the field view.cursor.position must lie within {}", formatShape(transform.shape));
    return view;
}

void checkSignalOf(const Experiment& experiment) {
    const auto* spec = experiment.signal ? std::get_if<SignalSpec>(&experiment.signal->source) : nullptr;
    try {
        if (spec != nullptr)
            checkSpec(*spec, beforePadding(*experiment.signal, experiment.transform));
    } catch (const Error& error) {
        throw Error("in the field experiment.signal.spec, {}", error.what());
    }
}

/// The transform's shape that follows from the signal's data, its segment and its padding.
QJsonArray shapeFor(const FoundArray& data, const JsonField& experiment) {
    Shape shape = data.dataset.values.shape();
    if (const JsonField segment = experiment["signal"]["segment"]; segment.present()) {
        const Shape whole = segment["of"].parsed(parseShape);
        const double rate = experiment["sampleRate"].number(0);
        shape =
            segment["range"].parsed([&](const std::string& text) { return parseSegment(text, whole, rate); }).lengths;
    }
    const JsonField givenAxes = experiment["transform"]["axes"];
    Axes axes = givenAxes.present() ? Axes() : defaultAxes(shape);
    for (const JsonField& axis : givenAxes.items())
        axes.push_back(static_cast<int>(axis.integer(0, rankOf(shape) - 1)));
    const Index padding = experiment["signal"]["padding"].integer(1, maxElements, 1);
    QJsonArray lengths;
    for (int axis = 0; axis < rankOf(shape); ++axis)
        lengths.append(qint64{shape[axis] * (std::ranges::count(axes, axis) > 0 ? padding : 1)});
    return lengths;
}

class LessonReader {
public:
    explicit LessonReader(const LessonData& findData) : findData_(findData) {}

    /// It keeps what it doesn't change of the step before.
    LessonStep next(const QJsonValue& value) {
        if (!value.isObject())
            throw Error("it must be an object, with a title, a text and an experiment");
        refuseOtherKeys(value.toObject(), {"title", "text", "try", "experiment", "view", "claims"});
        const JsonField json(value);
        experiment_ = changed(experiment_, json["experiment"]);
        view_ = changed(view_, json["view"]);
        const auto textOf = [&](const char* key) { return QString::fromStdString(json[key].text("")); };
        LessonStep step{QString::fromStdString(json["title"].text()), textOf("text"), textOf("try"), experiment()};
        takeSampleRateFromView(step.experiment, view_);
        checkSignalOf(step.experiment);
        step.view = checkedView(view_, step.experiment.transform);
        step.view.sampleRate = step.experiment.sampleRate;
        step.claims = value["claims"].toObject();
        return step;
    }

private:
    /// Steps share their arrays, so that moving on recomputes only what has changed.
    const FoundArray& data(const std::string& name) {
        if (!data_.contains(name))
            data_.emplace(name, findData_(name));
        return data_.at(name);
    }

    /// With what the signal's data determines, where that isn't stated.
    QJsonObject completed(QJsonObject json) {
        const JsonField given(json, "experiment");
        const JsonField signal = given["signal"]["data"];
        if (!signal.present())
            return json;
        const JsonField file = signal.isText() ? signal : signal["values"];
        const FoundArray found = file.parsed([this](const std::string& name) { return data(name); });
        if (!json.contains("sampleRate"))
            json["sampleRate"] = found.sampleRate;
        // A half spectrum doesn't say whether the length is odd.
        if (given["transform"]["shape"].present() || given["transform"]["kind"].choice<Kind>() == Kind::C2R)
            return json;
        QJsonObject transform = json["transform"].toObject();
        transform["shape"] = shapeFor(found, JsonField(json, "experiment"));
        json["transform"] = transform;
        return json;
    }

    Experiment experiment() {
        const QJsonObject json = completed(experiment_);
        const JsonField field(json, "experiment");
        Experiment experiment =
            experimentFromJson(field, [this](const std::string& name) { return data(name).dataset; });
        field.refuseUnknownFields();
        return experiment;
    }

    const LessonData& findData_;
    std::map<std::string, FoundArray> data_;
    QJsonObject experiment_;
    QJsonObject view_;
};

} // namespace

Lesson lessonFromJson(const QJsonObject& json, const LessonData& findData) {
    const JsonField whole(json);
    whole["format"].require(whole["format"].text(lessonFormat) == lessonFormat, lessonFormat);
    if (const Index version = whole["version"].integer(1, maxElements, 1); version > lessonVersion)
        throw Error("it is of format version {}, and this FFT Inspector reads up to version {}: update it", version,
                    lessonVersion);
    refuseOtherKeys(json, {"format", "version", "id", "title", "group", "steps"});
    const QJsonArray steps = json["steps"].toArray();
    whole["steps"].require(!steps.isEmpty() && std::cmp_less_equal(steps.size(), maxLessonSteps),
                           fmt::format("a list of 1 to {} steps", maxLessonSteps));

    Lesson lesson{{whole["id"].text(""), QString::fromStdString(whole["title"].text()),
                   QString::fromStdString(whole["group"].text(""))},
                  {}};
    LessonReader reader(findData);
    for (const auto& step : steps)
        try {
            lesson.steps.push_back(reader.next(step));
        } catch (const Error& error) {
            throw Error("step {}: {}", lesson.steps.size() + 1, error.what());
        }
    return lesson;
}

QJsonObject lessonToJson(const Lesson& lesson, const ArrayNamer& nameArray) {
    QJsonArray steps;
    QJsonObject experimentBefore;
    QJsonObject viewBefore;
    for (const LessonStep& step : lesson.steps) {
        const QJsonObject experiment = experimentToJson(step.experiment, nameArray);
        const QJsonObject view = toJson(step.view);
        steps.append(QJsonObject{{"title", step.title},
                                 {"text", step.text},
                                 {"try", step.toTry},
                                 {"experiment", changesBetween(experimentBefore, experiment)},
                                 {"view", changesBetween(viewBefore, view)}});
        experimentBefore = experiment;
        viewBefore = view;
    }
    return {{"format", lessonFormat}, {"version", lessonVersion}, {"title", lesson.name.title}, {"steps", steps}};
}

} // namespace ffti
