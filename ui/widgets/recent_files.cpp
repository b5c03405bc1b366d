#include "ui/widgets/recent_files.h"

#include <QDir>
#include <QSettings>

namespace ffti {
namespace {

constexpr const char* settingsKey = "files/recent";
constexpr int maxFiles = 9;

QStringList storedPaths() {
    return QSettings().value(settingsKey).toStringList();
}

} // namespace

RecentFiles::RecentFiles(std::function<void(const QString&)> open) : QMenu("Open &recent"), open_(std::move(open)) {
    setObjectName("recentFiles");
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
    setEnabled(!storedPaths().isEmpty());
}

void RecentFiles::add(const QString& path) {
    QStringList paths = storedPaths();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    store(paths.mid(0, maxFiles));
}

QString RecentFiles::latestFolder() {
    const QStringList paths = storedPaths();
    return paths.isEmpty() ? QDir::currentPath() : QFileInfo(paths.front()).path();
}

void RecentFiles::store(const QStringList& paths) {
    QSettings().setValue(settingsKey, paths);
    setEnabled(!paths.isEmpty());
}

void RecentFiles::fill() {
    clear();
    for (const QString& path : storedPaths()) {
        const QString shown =
            fontMetrics().elidedText(path.simplified(), Qt::ElideMiddle, 70 * fontMetrics().averageCharWidth());
        addAction(QString("&%1  ").arg(actions().size() + 1) + QString(shown).replace('&', "&&"), this,
                  [this, path] { open_(path); });
    }
    addSeparator();
    addAction("&Clear this list", this, [this] { store({}); });
}

} // namespace ffti
