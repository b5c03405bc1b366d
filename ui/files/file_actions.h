#pragma once

#include <QObject>

#include <functional>
#include <memory>

class QMenu;
class QMimeData;

namespace ffti {

class Closing;
class RecoveryFile;
class Session;

/// Getting arrays and experiments into and out of the window.
class FileActions : public QObject {
public:
    FileActions(Session& session, QWidget& window, QMenu& fileMenu, QMenu& editMenu);
    ~FileActions() override;

    /// As from the command line: the import dialog appears only if something about the files is in doubt.
    void open(const QStringList& paths);
    /// It hears first of each file or folder that is opened alone, and says whether it has taken it.
    void offerFilesTo(std::function<bool(const QString& path)> taker);
    /// Asks first if pasted or edited data would be lost.
    bool mayClose(Closing& closing);
    /// If an earlier run left unsaved work, asks what to do with it.
    void offerRecovery();
    /// It gets the file of an unsaved lesson that the user wants back.
    void recoverLessonsWith(std::function<void(const std::shared_ptr<RecoveryFile>&)> recover);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Parts;

    void take(const QMimeData* data);

    Session& session_;
    std::unique_ptr<Parts> parts_;
    int pasteCount_ = 0;
};

} // namespace ffti
