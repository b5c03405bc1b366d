#pragma once

#include "ui/lessons/lesson.h"
#include "ui/session/background.h"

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

    /// A teacher's file or folder.
    void open(const QString& path);
    const Lesson& lesson() const { return lesson_; }
    /// Closes the lesson, and leaves its step set up.
    void dismiss();

protected:
    /// Brings back what the window showed before the lesson.
    void closeEvent(QCloseEvent* event) override;

private:
    struct State {
        Experiment experiment;
        ViewState view;
    };

    void fillMenu(QMenu& menu);
    void load(const std::function<Lesson()>& read);
    void start(const std::string& id);
    /// For the user's own arrays, which must not be seen through the lesson's view.
    void dropView();
    void goTo(std::size_t step);
    void goOn();
    /// Null after the last lesson, and for a teacher's.
    const LessonTitle* nextLesson() const;

    Session& session_;
    std::vector<LessonTitle> titles_;
    Lesson lesson_;
    std::size_t step_ = 0;
    /// Present while the session shows the lesson's settings.
    std::optional<State> before_;
    bool isSettingUp_ = false;
    QTextBrowser* text_;
    QPushButton* back_;
    QPushButton* next_;
    Background reader_{Background::Policy::NewestOnly, this};
};

} // namespace ffti
