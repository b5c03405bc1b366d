#pragma once

#include <QMenu>

#include <functional>

namespace ffti {

/// The files that were last opened or saved, kept in the settings.
class RecentFiles : public QMenu {
public:
    explicit RecentFiles(std::function<void(const QString& path)> open);

    void add(const QString& path);
    /// Where a file dialog should start.
    static QString latestFolder();

private:
    void store(const QStringList& paths);
    void fill();

    std::function<void(const QString&)> open_;
};

} // namespace ffti
