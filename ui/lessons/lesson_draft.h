#pragma once

#include "ui/lessons/lesson.h"
#include "ui/session/background.h"
#include "ui/session/recovery_file.h"

#include <QTimer>

namespace ffti {

class Session;

/// Keeps the lesson that is being written in a recovery file.
class LessonDraft : public QObject {
public:
    explicit LessonDraft(Session& session);
    ~LessonDraft() override;

    /// It is written within a second. One with no steps is discarded.
    void keep(const Lesson& lesson);
    void discard();
    /// Takes over the file of an earlier run, in place of its own. The lesson must hold the steps of both.
    void adopt(const std::shared_ptr<RecoveryFile>& file, const Lesson& lesson);

private:
    void write();

    Session& session_;
    std::optional<Lesson> unwritten_;
    std::shared_ptr<RecoveryFile> file_;
    bool hasReportedFailure_ = false;
    QTimer pause_;
    Background writer_{Background::Policy::InOrder, this};
};

} // namespace ffti
