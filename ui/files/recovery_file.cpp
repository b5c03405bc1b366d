#include "ui/files/recovery_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace ffti {
namespace {

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fft-inspector/recovery";
}

} // namespace

RecoveryFile::RecoveryFile()
    : RecoveryFile(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".fftexp")) {}

RecoveryFile::RecoveryFile(const QString& path) : path_(path), lock_(path + ".lock") {
    // A lock is stale once its process has gone, and never by its age.
    lock_.setStaleLockTime(0);
}

std::shared_ptr<RecoveryFile> RecoveryFile::newestAbandoned() {
    for (const QFileInfo& found : recoveryFolder().entryInfoList({"*.fftexp"}, QDir::Files, QDir::Time))
        if (auto file = std::make_shared<RecoveryFile>(found.filePath()); file->lock_.tryLock())
            return file;
    return nullptr;
}

void RecoveryFile::write(SavedExperiment saved) {
    const QString folder = QFileInfo(path_).path();
    if (!lock_.isLocked() && !(QDir().mkpath(folder) && lock_.tryLock()))
        throw Error("{} can't be written to", folder.toStdString());
    // A file names no code of the user's, and getting its result would mean running it.
    for (Side* side : {&saved.experiment.a, &saved.experiment.b})
        if (side->engine() != nullptr && !isBuiltIn(*side->engine()))
            *side = {engines::reference};
    saveExperiment(path_.toStdString(), saved);
}

SavedExperiment RecoveryFile::read() const {
    return loadExperiment(path_.toStdString());
}

void RecoveryFile::remove() {
    QFile::remove(path_);
    lock_.unlock();
}

QDateTime RecoveryFile::lastWritten() const {
    return QFileInfo(path_).lastModified();
}

} // namespace ffti
