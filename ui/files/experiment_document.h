#pragma once

#include "ui/files/unsaved_work.h"

#include <QObject>

#include <functional>

class QUndoCommand;

namespace ffti {

class Closing;
class RecentFiles;

/// The session as a .fftexp file: opening and saving it, and knowing when closing would lose data.
class ExperimentDocument : public QObject {
public:
    ExperimentDocument(Session& session, QWidget& window, Background& background, const LinkedFiles& links,
                       RecentFiles& recent);

    void open(const QString& path);
    /// These call `then` once the file is written.
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});

    /// If it says no, it asks the user, and resumes the closing if they go ahead.
    bool mayClose(Closing& closing);
    /// Offers the newest work that an earlier run left unsaved. Returns whether there is any.
    bool offerRecovery(std::optional<RecoveryFile::Holds> only = {});
    /// It gets the file of a lesson that the user wants back.
    void recoverLessonsWith(std::function<void(const std::shared_ptr<RecoveryFile>&)> recover) {
        recoverLesson_ = std::move(recover);
    }

private:
    void write(const QString& path, const std::function<void()>& then);
    void askAboutShown(const QStringList& names, Closing& closing);
    void askAboutSetAside(const QStringList& names, Closing& closing);
    void recover(const std::shared_ptr<RecoveryFile>& file);
    void updateTitle();

    Session& session_;
    QWidget& window_;
    Background& background_;
    RecentFiles& recent_;
    QString path_;
    UnsavedWork unsaved_;
    std::function<void(const std::shared_ptr<RecoveryFile>&)> recoverLesson_;
    /// The step that brought the experiment in. It is only compared, as the history may have dropped it.
    const QUndoCommand* replacement_ = nullptr;
    bool isReplacementUndone_ = false;
};

} // namespace ffti
