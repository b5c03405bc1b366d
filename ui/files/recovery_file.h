#pragma once

#include "core/experiment/experiment_file.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace ffti {

/// An experiment file in the user's data folder, which outlives a crash. It is locked while a window holds it.
class RecoveryFile {
public:
    /// With a name of its own. Nothing is on disk until it is written.
    RecoveryFile();
    explicit RecoveryFile(const QString& path);
    /// The newest that no running program holds, or null.
    static std::shared_ptr<RecoveryFile> newestAbandoned();

    /// These three may run on another thread, one at a time. The first two throw an Error.
    void write(SavedExperiment saved);
    SavedExperiment read() const;
    void remove();

    const QString& path() const { return path_; }
    QDateTime lastWritten() const;

private:
    QString path_;
    QLockFile lock_;
};

} // namespace ffti
