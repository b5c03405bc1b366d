#pragma once

#include "ui/lessons/lesson_draft.h"

#include <QDockWidget>

class QBoxLayout;
class QLineEdit;
class QListWidget;
class QMainWindow;
class QMenu;
class QPlainTextEdit;

namespace ffti {

class Closing;
class LessonPanel;
class Session;

/// Writes a lesson beside the views: each step is a state of the window, with a text.
class LessonEditor : public QDockWidget {
public:
    /// Docks itself in the window, hidden, and adds its commands to the menu.
    LessonEditor(Session& session, QMainWindow& window, QMenu& menu, LessonPanel& panel);

    /// If the lesson is unsaved it says no, asks the user, and resumes the closing if they go ahead.
    bool mayClose(Closing& closing);
    /// Goes on with a lesson that an earlier run left unsaved.
    void recover(const std::shared_ptr<RecoveryFile>& file);

private:
    void begin();
    void markChanged();
    void markSaved(int revision);
    void addStepButtons(QBoxLayout& column);
    void addTextFields(QBoxLayout& column);
    /// Its steps join those that are there, so that nothing is lost.
    void append(const Lesson& lesson);
    void addStep();
    /// Waits for the result of the present settings. If they give none, it says so instead.
    void onceComputed(const std::function<void()>& action);
    void takeState(LessonStep& step) const;
    void moveStep(int places);
    void removeStep();
    void showState();
    /// Null if none is chosen.
    LessonStep* chosenStep();
    void listSteps(int chosen);
    void showTexts();
    void save(const std::function<void()>& then = {});

    Session& session_;
    QMainWindow& window_;
    LessonPanel& panel_;
    Lesson lesson_;
    LessonDraft draft_{session_};
    /// Counts the changes, and says which of them the file holds.
    int revision_ = 0;
    int savedRevision_ = 0;
    QString path_ = "lesson";
    QLineEdit* title_;
    QListWidget* steps_;
    QWidget* stepControls_;
    QLineEdit* stepTitle_;
    QPlainTextEdit* text_;
    QLineEdit* toTry_;
    Background saver_{Background::Policy::InOrder, this};
};

} // namespace ffti
