#include "ui/files/file_actions.h"

#include "core/experiment/experiment_file.h"
#include "ui/files/code_watcher.h"
#include "ui/files/experiment_document.h"
#include "ui/files/importer.h"
#include "ui/files/result_actions.h"
#include "ui/session/background.h"
#include "ui/session/session.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recent_files.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

namespace ffti {
namespace {

constexpr const char* watchingKey = "files/watch";
constexpr const char* imageType = "image/png";

QStringList localFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

bool isUsable(const QMimeData* data) {
    return data != nullptr &&
           (data->hasUrls() ? !localFiles(*data).isEmpty() : data->hasText() || data->hasFormat(imageType));
}

} // namespace

struct FileActions::Parts {
    Parts(Session& shown, QWidget& window)
        : session(shown), recent([this](const QString& path) { open({path}); }),
          importer(session, window, background, recent),
          document(session, window, background, importer.links(), recent) {}

    void open(const QStringList& paths, Importer::Review review = Importer::Review::Always) {
        if (paths.size() == 1 && takesFile(paths.front()))
            return;
        std::vector<Origin> origins;
        for (const QString& path : paths)
            origins.push_back(Origin::ofFile(path));
        if (std::ranges::none_of(paths, [](const QString& path) { return isExperimentFile(path.toStdString()); }))
            importer.import(origins, review);
        else if (paths.size() == 1)
            document.open(paths.front());
        else
            session.notify("Nothing was opened: open a saved experiment on its own.");
    }

    Session& session;
    CodeWatcher code{session};
    Background background{Background::Policy::InOrder};
    RecentFiles recent;
    Importer importer;
    ExperimentDocument document;
    std::function<bool(const QString&)> takesFile = [](const QString&) { return false; };
};

FileActions::FileActions(Session& session, QWidget& window, QMenu& fileMenu, QMenu& editMenu)
    : QObject(&window), session_(session), parts_(std::make_unique<Parts>(session, window)) {
    fileMenu
        .addAction(
            "&Open…", QKeySequence("Ctrl+O"), this,
            [this, &window] { askFilesToOpen(window, [this](const QStringList& paths) { parts_->open(paths); }); })
        ->setObjectName("open");
    fileMenu.addMenu(&parts_->recent);
    fileMenu.addAction("Recover &unsaved work…", this, [this] {
        if (!parts_->document.offerRecovery())
            session_.notify("No earlier run has left unsaved work. Undo brings back that of this one.");
    });
    fileMenu.addAction("Re&load", Qt::Key_F5, this, [this] { parts_->importer.reloadAll(); });
    fileMenu.addAction(parts_->importer.stopAction());
    QAction* watch = fileMenu.addAction("&Watch files for changes");
    watch->setCheckable(true);
    watch->setChecked(QSettings().value(watchingKey, true).toBool());
    parts_->importer.setWatching(watch->isChecked());
    connect(watch, &QAction::toggled, this, [this](bool watching) {
        QSettings().setValue(watchingKey, watching);
        parts_->importer.setWatching(watching);
    });
    fileMenu.addSeparator();
    fileMenu.addAction("&Save the experiment", QKeySequence("Ctrl+S"), this, [this] { parts_->document.save(); });
    fileMenu.addAction("Save the experiment &as…", QKeySequence("Ctrl+Shift+S"), this,
                       [this] { parts_->document.saveAs(); });
    addSaveArrayMenu(fileMenu, session, parts_->background, window);

    editMenu
        .addAction("&Paste numbers…", QKeySequence("Ctrl+V"), this,
                   [this] { take(QGuiApplication::clipboard()->mimeData()); })
        ->setObjectName("paste");
    editMenu.addAction("Arrays and ro&les…", this, [this] { parts_->importer.editRoles(); });
    addCopyArrayMenu(editMenu, session, parts_->background);

    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

FileActions::~FileActions() = default;

void FileActions::open(const QStringList& paths) {
    if (!paths.isEmpty())
        parts_->open(paths, Importer::Review::IfInDoubt);
}

void FileActions::offerFilesTo(std::function<bool(const QString&)> taker) {
    parts_->takesFile = std::move(taker);
}

bool FileActions::mayClose(Closing& closing) {
    return parts_->document.mayClose(closing);
}

void FileActions::offerRecovery() {
    parts_->document.offerRecovery();
}

void FileActions::recoverLessonsWith(std::function<void(const std::shared_ptr<RecoveryFile>&)> recover) {
    parts_->document.recoverLessonsWith(std::move(recover));
}

void FileActions::take(const QMimeData* data) {
    if (!isUsable(data))
        return session_.notify("There is nothing to paste: copy some numbers or a file first.");
    if (data->hasUrls())
        return parts_->open(localFiles(*data));
    // A spreadsheet offers a picture of its cells as well as their text.
    const QByteArray bytes = data->hasText() ? data->text().toUtf8() : data->data(imageType);
    parts_->importer.import({{{}, bytes, fmt::format("Paste {}", ++pasteCount_)}}, Importer::Review::Always);
}

bool FileActions::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    if (!isUsable(drop->mimeData()))
        return false;
    // Never a move, which would delete the text or the file at its source.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop)
        take(drop->mimeData());
    return true;
}

} // namespace ffti
