#include "ui/lessons/lesson_file.h"

#include "core/experiment/json_archive.h"
#include "core/io/formats.h"
#include "core/io/npz.h"
#include "core/io/source.h"
#include "core/support/memory.h"
#include "ui/lessons/lesson_json.h"
#include "ui/session/storable.h"

#include <QDir>

namespace ffti {
namespace {

constexpr const char* lessonDocument = "lesson.json";

/// These formats can point at other files, which would then be read too.
void refuseLinkingFormats(const Source& source, const std::string& name) {
    const std::string start = source.peek(0, 8192);
    if (isHdf5(start) || isLevel5OrLaterMat(start) || lowerCaseExtension(name) == ".mat")
        throw Error("{} is an HDF5 or MAT file, which a lesson may not use: convert it with 'fft-inspector read --out'",
                    name);
}

/// The real path, once links are followed.
std::string fileWithin(const QDir& folder, const std::string& name) {
    const QString given = QString::fromStdString(name);
    const QFileInfo file(folder, given);
    const bool leavesByName = QDir::isAbsolutePath(given) || given.split('/').contains("..");
    if (!leavesByName && !file.isFile())
        throw Error("there is no file {} in the lesson's folder", name);
    if (leavesByName || QDir(folder.canonicalPath()).relativeFilePath(file.canonicalFilePath()).startsWith("../"))
        throw Error("{} lies outside the lesson's folder, and a lesson reads nothing else: copy it there", name);
    return file.canonicalFilePath().toStdString();
}

Lesson lessonInFolder(const QDir& folder, const std::string& document) {
    const Source source{std::filesystem::path(document)};
    if (source.size() > maxDocumentBytes)
        throw Error("it is too large: {} bytes, and the limit is {}", source.size(), maxDocumentBytes);
    const QJsonObject json = parseDocument(QByteArray::fromStdString(source.peek(0, source.size())), "JSON");
    return lessonFromJson(json, [&](const std::string& name) {
        const std::filesystem::path path = fileWithin(folder, name);
        refuseLinkingFormats(Source(path), path.filename());
        return readFile(path).front();
    });
}

Lesson lessonInArchive(const std::string& path) {
    const ZipReader archive(path);
    if (!archive.has(lessonDocument))
        throw Error("it holds no {}, so it is no lesson", lessonDocument);
    const QJsonObject json = parseDocument(readMember(archive, lessonDocument, maxDocumentBytes), lessonDocument);
    return lessonFromJson(json, [&](const std::string& name) {
        if (!archive.has(name))
            throw Error("there is no {} in the lesson's archive, and a lesson reads nothing else", name);
        if (name.ends_with(".npy"))
            return FoundArray{{readNpyMember(archive, name), name, {}}};
        requireMemory(static_cast<double>(archive.sizeOf(name)), name);
        const QByteArray member = readMember(archive, name, maxStreamBytes);
        const std::string_view bytes(member.constData(), member.size());
        refuseLinkingFormats(Source(bytes), name);
        return readBytes(bytes, name).front();
    });
}

Lesson lessonAt(const QFileInfo& file) {
    const std::string path = file.filePath().toStdString();
    if (file.isDir())
        return lessonInFolder(QDir(file.filePath()), fileWithin(QDir(file.filePath()), lessonDocument));
    if (!file.isFile())
        throw Error("there is no such file or folder");
    if (Source(std::filesystem::path(path)).peek(0, std::ssize(zipMagic)) == zipMagic)
        return lessonInArchive(path);
    return lessonInFolder(file.dir(), path);
}

} // namespace

bool isLessonPath(const QString& path) {
    const QFileInfo file(path);
    if (file.isDir())
        return QDir(path).exists(lessonDocument);
    return file.suffix().toLower() == "fftlesson" || file.fileName() == lessonDocument;
}

Lesson openLesson(const QString& path) {
    try {
        Lesson lesson = lessonAt(QFileInfo(path));
        // Only the program's own lessons follow one another.
        lesson.name.id.clear();
        return lesson;
    } catch (const Error& error) {
        throw Error("can't open the lesson {}: {}", path.toStdString(), error.what());
    }
}

void saveLesson(const QString& path, Lesson lesson) {
    for (LessonStep& step : lesson.steps)
        step.experiment = withSlowResults(step.experiment).experiment;
    writeLesson(path, lesson);
}

void writeLesson(const QString& path, const Lesson& lesson) {
    JsonArchiveWriter archive;
    const QJsonObject json = lessonToJson(lesson, archive.namer());
    // What can't be opened again must not replace a file that can.
    lessonFromJson(json, [find = archive.finder()](const std::string& name) { return FoundArray{find(name)}; });
    archive.write(path.toStdString(), lessonDocument, json);
}

} // namespace ffti
