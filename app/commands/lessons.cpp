#include "app/commands/commands.h"

#include "ui/lessons/lesson.h"

#include <QJsonArray>

namespace ffti {
namespace {

ExitStatus listLessons(const Arguments& arguments) {
    QJsonArray lessons;
    std::string text;
    for (const LessonTitle& name : lessonTitles()) {
        const auto steps = std::ssize(loadLesson(name.id).steps);
        lessons.append(
            QJsonObject{{"id", QString::fromStdString(name.id)}, {"title", name.title}, {"steps", qint64{steps}}});
        text += fmt::format("{:<20}{} steps  {}\n", name.id, steps, name.title.toStdString());
    }
    if (arguments.json())
        printJson({{"lessons", lessons}});
    else
        fmt::print("{}", text);
    return ExitStatus::Done;
}

} // namespace

Command lessonsCommand() {
    return {.name = "lessons",
            .summary = "List the lessons, which the window runs and export --lesson draws.",
            .usage = "[--json]",
            .example = "--json",
            .run = listLessons};
}

} // namespace ffti
