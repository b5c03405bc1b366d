#pragma once

#include "core/experiment/experiment_json.h"
#include "core/io/read.h"
#include "ui/lessons/lesson.h"

namespace ffti {

inline constexpr std::size_t maxLessonSteps = 200;

/// Gives the array that a lesson names, or throws an Error.
using LessonData = std::function<FoundArray(const std::string& name)>;

/// Throws an Error that names the step and the field of a mistake. A field that isn't known is one.
Lesson lessonFromJson(const QJsonObject& json, const LessonData& findData);
QJsonObject lessonToJson(const Lesson& lesson, const ArrayNamer& nameArray);

} // namespace ffti
