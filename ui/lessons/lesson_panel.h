#pragma once

#include "ui/lessons/lesson.h"

#include <QDockWidget>

class QMainWindow;
class QMenu;
class QPushButton;
class QTextBrowser;

namespace ffti {

class Session;

/// Walks through a lesson beside the views. Each step sets up the experiment and the view.
class LessonPanel : public QDockWidget {
public:
    /// Docks itself in the window, hidden, and lists the lessons in the menu.
    LessonPanel(Session& session, QMainWindow& window, QMenu& menu);

private:
    void start(const std::string& id);
    void goTo(std::size_t step);
    void goOn();
    /// Null after the last lesson.
    const LessonTitle* nextLesson() const;

    Session& session_;
    std::vector<LessonTitle> titles_;
    Lesson lesson_;
    std::size_t step_ = 0;
    QTextBrowser* text_;
    QPushButton* back_;
    QPushButton* next_;
};

} // namespace ffti
