#include "ui/lessons/lesson.h"

#include "core/experiment/experiment_json.h"
#include "core/io/read.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace ffti {
namespace {

QByteArray resourceBytes(const QString& path) {
    QFile file(":/" + path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("a lesson needs {}, which isn't among the program's resources", path.toStdString());
    return file.readAll();
}

std::vector<QJsonObject> lessonDocuments() {
    std::vector<QJsonObject> documents;
    for (const QString& name : QDir(":/lessons").entryList({"*.json"}, QDir::Files, QDir::Name)) {
        QJsonParseError problem{};
        documents.push_back(QJsonDocument::fromJson(resourceBytes("lessons/" + name), &problem).object());
        if (problem.error != QJsonParseError::NoError)
            throw Error("the lesson {} is damaged at offset {}: {}", name.toStdString(), problem.offset,
                        problem.errorString().toStdString());
    }
    return documents;
}

LessonTitle titleIn(const QJsonObject& json) {
    return {json["id"].toString().toStdString(), json["title"].toString(), json["group"].toString()};
}

/// The fields of `changes` replace those of `base` whole, and null removes one.
QJsonObject changed(QJsonObject base, const QJsonValue& changes) {
    const QJsonObject fields = changes.toObject();
    for (auto field = fields.begin(); field != fields.end(); ++field)
        base.insert(field.key(), field->isNull() ? QJsonValue(QJsonValue::Undefined) : field.value());
    return base;
}

Lesson lessonFrom(const QJsonObject& json) {
    // Steps share their arrays, so that moving on recomputes only what has changed.
    std::map<std::string, Dataset> data;
    const auto findData = [&](const std::string& name) {
        if (!data.contains(name))
            data[name] = readBytes(resourceBytes(QString::fromStdString(name)).toStdString(), name).front().dataset;
        return data[name];
    };
    Lesson lesson{titleIn(json), {}};
    QJsonObject experiment;
    QJsonObject view;
    for (const auto& item : json["steps"].toArray()) {
        const QJsonObject step = item.toObject();
        experiment = changed(experiment, step["experiment"]);
        view = changed(view, step["view"]);
        lesson.steps.push_back({step["title"].toString(), step["text"].toString(), step["try"].toString(),
                                experimentFromJson(experiment, findData), viewStateFromJson(view),
                                step["claims"].toObject()});
    }
    return lesson;
}

} // namespace

std::vector<LessonTitle> lessonTitles() {
    std::vector<LessonTitle> titles;
    std::ranges::transform(lessonDocuments(), std::back_inserter(titles), titleIn);
    return titles;
}

Lesson loadLesson(std::string_view id) {
    std::string ids;
    for (const QJsonObject& json : lessonDocuments()) {
        if (titleIn(json).id == id)
            return lessonFrom(json);
        ids += (ids.empty() ? "" : ", ") + titleIn(json).id;
    }
    throw Error("there is no lesson '{}': choose one of {}", id, ids);
}

} // namespace ffti
