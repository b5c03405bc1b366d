#pragma once

#include "core/array/array.h"

#include <QObject>

#include <functional>

class QUndoCommand;

namespace ffti {

class Background;
class LinkedFiles;
class RecentFiles;
class Session;

/// The session as a .fftexp file: opening and saving it, and knowing when closing would lose data.
class ExperimentDocument : public QObject {
public:
    ExperimentDocument(Session& session, QWidget& window, Background& background, const LinkedFiles& links,
                       RecentFiles& recent);

    void open(const QString& path);
    /// These call `then` once the file is written.
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});

    /// If it says no, it asks the user, and closes the window itself if they go ahead.
    bool mayClose();

private:
    void write(const QString& path, const std::function<void()>& then);
    /// The names of the arrays that were pasted or edited since the last save.
    QStringList unsavedNames() const;
    void updateTitle();

    Session& session_;
    QWidget& window_;
    Background& background_;
    const LinkedFiles& links_;
    RecentFiles& recent_;
    QString path_;
    /// Those of the file, or of the lesson, that the experiment came from or went to.
    std::vector<Array> keptArrays_;
    /// The step that brought the experiment in. It is only compared, as the history may have dropped it.
    const QUndoCommand* replacement_ = nullptr;
    bool isReplacementUndone_ = false;
    bool isDiscarding_ = false;
};

} // namespace ffti
