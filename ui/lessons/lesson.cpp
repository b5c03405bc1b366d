#include "ui/lessons/lesson.h"

#include "core/experiment/json_archive.h"
#include "ui/lessons/lesson_json.h"

#include <QDir>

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
    for (const QString& name : QDir(":/lessons").entryList({"*.json"}, QDir::Files, QDir::Name))
        documents.push_back(parseDocument(resourceBytes("lessons/" + name), name.toStdString()));
    return documents;
}

LessonTitle titleIn(const QJsonObject& json) {
    return {json["id"].toString().toStdString(), json["title"].toString(), json["group"].toString()};
}

FoundArray resourceData(const std::string& name) {
    return readBytes(resourceBytes(QString::fromStdString(name)).toStdString(), name).front();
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
            return lessonFromJson(json, resourceData);
        ids += (ids.empty() ? "" : ", ") + titleIn(json).id;
    }
    throw Error("there is no lesson '{}': name a lesson's file, or one of {}", id, ids);
}

} // namespace ffti
