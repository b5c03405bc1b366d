#pragma once

#include "core/experiment/experiment.h"
#include "ui/plots/view_state.h"

#include <QJsonObject>

// Lessons, and those compiled in from resources/lessons. docs/development/saved-formats.md has their format.
namespace ffti {

struct LessonStep {
    QString title;
    QString text;
    QString toTry;
    Experiment experiment;
    ViewState view;
    /// What the text says will happen, in a form that the tests check.
    QJsonObject claims;
};

struct LessonTitle {
    std::string id;
    QString title;
    /// The heading that it is listed under.
    QString group;
};

struct Lesson {
    LessonTitle name;
    std::vector<LessonStep> steps;
};

/// In teaching order.
std::vector<LessonTitle> lessonTitles();

/// Throws an Error that lists the ids.
Lesson loadLesson(std::string_view id);

} // namespace ffti
