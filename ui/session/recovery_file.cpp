#include "ui/session/recovery_file.h"

#include "core/io/write.h"
#include "core/support/error.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace ffti {
namespace {

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fft-inspector/recovery";
}

QString recoverySuffix(RecoveryFile::Holds holds) {
    return holds == RecoveryFile::Holds::Lesson ? ".fftlesson" : ".fftexp";
}

/// Beside the file, so that it is known without reading the arrays.
QString descriptionPath(const QString& path) {
    return path + ".txt";
}

} // namespace

RecoveryFile::RecoveryFile(Holds holds)
    : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + recoverySuffix(holds))) {}

RecoveryFile::RecoveryFile(const QString& path) : path_(path), lock_(path + ".lock") {
    // A lock is stale once its process has gone, and never by its age.
    lock_.setStaleLockTime(0);
}

std::shared_ptr<RecoveryFile> RecoveryFile::newestAbandoned(std::optional<Holds> only) {
    const QStringList patterns{'*' + recoverySuffix(only.value_or(Holds::Experiment)),
                               '*' + recoverySuffix(only.value_or(Holds::Lesson))};
    for (const QFileInfo& found : recoveryFolder().entryInfoList(patterns, QDir::Files, QDir::Time))
        if (auto file = std::make_shared<RecoveryFile>(found.filePath()); file->lock_.tryLock())
            return file;
    return nullptr;
}

void RecoveryFile::write(const QString& description, const std::function<void(const QString&)>& save) {
    const QString folder = QFileInfo(path_).path();
    if (!lock_.isLocked() && !(QDir().mkpath(folder) && lock_.tryLock()))
        throw Error("{} can't be written to", folder.toStdString());
    save(path_);
    writeFileAtomically(descriptionPath(path_).toStdString(), description.toStdString());
}

void RecoveryFile::remove() {
    QFile::remove(path_);
    QFile::remove(descriptionPath(path_));
    lock_.unlock();
}

RecoveryFile::Holds RecoveryFile::holds() const {
    return path_.endsWith(recoverySuffix(Holds::Lesson)) ? Holds::Lesson : Holds::Experiment;
}

QString RecoveryFile::description() const {
    constexpr int longest = 400;
    QFile file(descriptionPath(path_));
    if (file.open(QIODevice::ReadOnly))
        return QString::fromUtf8(file.read(longest));
    return holds() == Holds::Lesson ? "a lesson" : "pasted or drawn data";
}

QDateTime RecoveryFile::lastWritten() const {
    return QFileInfo(path_).lastModified();
}

} // namespace ffti
