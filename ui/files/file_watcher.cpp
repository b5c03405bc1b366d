#include "ui/files/file_watcher.h"

#include <QFile>

#include <sys/stat.h>

namespace ffti {
namespace {

constexpr std::chrono::milliseconds pollInterval(100);
constexpr int pollsToSettle = 4;

} // namespace

FileStamp stampOf(const QString& path) {
    struct stat status {};
    if (stat(QFile::encodeName(path).data(), &status) != 0)
        return {};
    const auto nanoseconds = [](const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
    return {static_cast<qint64>(status.st_ino), status.st_size, nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

FileWatcher::FileWatcher(std::function<void(const QStringList&)> settled) : settled_(std::move(settled)) {
    timer_.setInterval(pollInterval);
    timer_.callOnTimeout([this] { poll(); });
}

void FileWatcher::watch(const QMap<QString, FileStamp>& files) {
    known_ = files;
    if (files.isEmpty())
        timer_.stop();
    else if (!timer_.isActive())
        timer_.start();
}

void FileWatcher::poll() {
    QMap<QString, FileStamp> now;
    QStringList changed;
    for (const QString& path : known_.keys()) {
        now[path] = stampOf(path);
        // A program that removes or empties its output at the start may take long to write it again.
        if (now[path] != known_[path] && now[path][1] > 0)
            changed << path;
    }
    // All must be quiet, so that an input and its result that are written together arrive together.
    quietPolls_ = now == latest_ ? std::min(quietPolls_ + 1, pollsToSettle) : 0;
    latest_ = now;
    if (quietPolls_ < pollsToSettle || changed.isEmpty())
        return;
    for (const QString& path : changed)
        known_[path] = now[path];
    settled_(changed);
}

} // namespace ffti
