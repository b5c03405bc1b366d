#pragma once

#include "ui/lessons/lesson.h"

// A teacher's lessons: a .fftlesson archive, a JSON file with its data beside it, or a folder that holds lesson.json.
namespace ffti {

/// Whether it can only be meant as a lesson. Any other JSON file may hold an array.
bool isLessonPath(const QString& path);

/// Reads nothing outside the archive, or the folder that the JSON file is in. Throws an Error that names a mistake's
/// step and field.
Lesson openLesson(const QString& path);

/// One archive with all of its data, written atomically. Each step is computed, so that a class without a GPU sees
/// what cuFFT gave.
void saveLesson(const QString& path, Lesson lesson);
/// The same with the steps as they are, computing nothing.
void writeLesson(const QString& path, const Lesson& lesson);

} // namespace ffti
