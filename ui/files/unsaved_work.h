#pragma once

#include "core/experiment/experiment_file.h"
#include "ui/session/background.h"
#include "ui/session/recovery_file.h"

#include <QTimer>

#include <deque>

namespace ffti {

class LinkedFiles;
class Session;

/// Knows which pasted or drawn data is in no file, and keeps each experiment that holds some in a recovery file. One
/// that gives way to a paste, a lesson, a file or a generated signal is set aside, and stays there.
class UnsavedWork : public QObject {
public:
    UnsavedWork(Session& session, const LinkedFiles& links);
    ~UnsavedWork() override;

    /// Of the arrays that are in no file: those of the experiment on screen, and those that were set aside.
    QStringList namesShown() const;
    QStringList namesSetAside();

    /// Its arrays are in a file now.
    void markSaved(const Experiment& experiment);
    void discardShown();
    void discardSetAside();
    /// Brings back the one that was set aside last.
    void showSetAside();
    /// Shows what an earlier run left, and takes its file over.
    void adopt(const std::shared_ptr<RecoveryFile>& file, const SavedExperiment& saved);

private:
    struct Work {
        SavedExperiment saved;
        std::vector<Dataset> datasets;
        std::shared_ptr<RecoveryFile> file;
        bool isShown = false;
        bool isWritten = false;
    };

    std::vector<Dataset> unsavedIn(Experiment experiment) const;
    void noteSaved(const Array& array);
    /// Brings the works up to date with the session.
    void follow();
    void setAllAside();
    void writeChanged();
    void discardIf(const std::function<bool(const Work&)>& condition);

    Session& session_;
    const LinkedFiles& links_;
    /// Those that came from, or went to, a file that isn't linked. The latest are last.
    std::deque<Array> savedArrays_;
    std::vector<Work> works_;
    bool hasReportedFailure_ = false;
    /// A change is followed once it is complete: only then is it known whether its data came from a file.
    QTimer afterChange_;
    QTimer betweenWrites_;
    Background writer_{Background::Policy::InOrder, this};
};

} // namespace ffti
