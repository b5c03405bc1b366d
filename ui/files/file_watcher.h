#pragma once

#include <QMap>
#include <QStringList>
#include <QTimer>

#include <array>
#include <functional>

namespace ffti {

/// What changes when a file is written to or replaced: its inode, size, and times. All zero if it is absent.
using FileStamp = std::array<qint64, 4>;
FileStamp stampOf(const QString& path);

/// Tells when files have changed and then stayed as they are for a moment. It polls, since inotify loses a file that is
/// replaced by a rename, and never hears of one that a cluster's node writes over NFS.
class FileWatcher {
public:
    explicit FileWatcher(std::function<void(const QStringList& paths)> settled);

    /// Each path with its stamp from just before it was last read. None stops the watching.
    void watch(const QMap<QString, FileStamp>& files);

private:
    void poll();

    std::function<void(const QStringList&)> settled_;
    QMap<QString, FileStamp> known_;
    QMap<QString, FileStamp> latest_;
    int quietPolls_ = 0;
    QTimer timer_;
};

} // namespace ffti
