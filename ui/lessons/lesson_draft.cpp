#include "ui/lessons/lesson_draft.h"

#include "ui/lessons/lesson_file.h"
#include "ui/session/session.h"
#include "ui/session/storable.h"

#include <utility>

namespace ffti {
namespace {

QString descriptionOf(const Lesson& lesson) {
    const QString title = lesson.name.title.isEmpty() ? "an untitled lesson" : "the lesson “" + lesson.name.title + "”";
    return title + QString(", with %1 %2").arg(lesson.steps.size()).arg(lesson.steps.size() == 1 ? "step" : "steps");
}

} // namespace

LessonDraft::LessonDraft(Session& session) : session_(session) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::seconds(1));
    connect(&pause_, &QTimer::timeout, this, [this] {
        if (writer_.isBusy())
            pause_.start();
        else
            write();
    });
}

LessonDraft::~LessonDraft() {
    write();
}

void LessonDraft::keep(const Lesson& lesson) {
    if (lesson.steps.empty())
        return discard();
    unwritten_ = lesson;
    if (!pause_.isActive())
        pause_.start();
}

void LessonDraft::write() {
    if (!unwritten_)
        return;
    if (!file_)
        file_ = std::make_shared<RecoveryFile>(RecoveryFile::Holds::Lesson);
    for (LessonStep& step : unwritten_->steps)
        step.experiment = withBuiltInEngines(step.experiment);
    writer_.run(
        [file = file_, lesson = *unwritten_](const Background::Job&) {
            file->write(descriptionOf(lesson), [&](const QString& path) { writeLesson(path, lesson); });
            return [] {};
        },
        [this](const QString& problem) {
            if (!std::exchange(hasReportedFailure_, true))
                session_.notify("Your lesson can't be kept against a crash: " + problem + '.');
        });
    unwritten_.reset();
}

void LessonDraft::discard() {
    unwritten_.reset();
    if (!file_)
        return;
    writer_.run(
        [file = std::exchange(file_, nullptr)](const Background::Job&) {
            file->remove();
            return [] {};
        },
        [](const QString&) {});
}

void LessonDraft::adopt(const std::shared_ptr<RecoveryFile>& file, const Lesson& lesson) {
    discard();
    file_ = file;
    unwritten_ = lesson;
    write();
}

} // namespace ffti
