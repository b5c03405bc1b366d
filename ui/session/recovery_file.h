#pragma once

#include <QDateTime>
#include <QLockFile>

#include <functional>
#include <memory>
#include <optional>

namespace ffti {

/// A file in the user's data folder, which outlives a crash. It is locked while a window holds it.
class RecoveryFile {
public:
    enum class Holds { Experiment, Lesson };

    /// With a name of its own. Nothing is on disk until it is written.
    explicit RecoveryFile(Holds holds);
    explicit RecoveryFile(const QString& path);
    /// The newest that no running program holds, or null.
    static std::shared_ptr<RecoveryFile> newestAbandoned(std::optional<Holds> only = {});

    /// These two may run on another thread, one at a time. The first throws an Error.
    void write(const QString& description, const std::function<void(const QString& path)>& save);
    void remove();

    const QString& path() const { return path_; }
    Holds holds() const;
    /// What is in it, in a few words.
    QString description() const;
    QDateTime lastWritten() const;

private:
    QString path_;
    QLockFile lock_;
};

} // namespace ffti
